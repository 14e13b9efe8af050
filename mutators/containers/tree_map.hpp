#pragma once

#include <algorithm>
#include <cstdint>

#include "heap/api/mutator.hpp"

namespace evaclab {

template <class Key, class Value>
struct TreeNode : Record<4, 4> {
  TreeNode(Ptr<Key> its_key, Ptr<Value> its_value) : key(its_key), value(its_value) {}

  Field<Key> key;
  Field<Value> value;
  Field<TreeNode> left;
  Field<TreeNode> right;
  int height = 1;
};

/// An AVL tree, ordered by what `key_of` gives for each key.
template <class Key, class Value>
struct TreeMap : Record<1, 8> {
  using Node = TreeNode<Key, Value>;

  Field<Node> root;
  std::uint64_t size = 0;
};

namespace tree_map {
namespace detail {

/// The processor guesses the side wrongly every other time.
inline constexpr std::uint64_t kNanosecondsToCompare = 6;

/// The operations on subtrees. Each returns the subtree's new root, and none polls.
template <class Node>
struct Subtrees {
  using Side = Field<Node> Node::*;

  Ptr<Node> child(Ptr<Node> node, Side side) const { return mutator.load(node, side); }

  int height(Ptr<Node> node, Side side) const {
    const Ptr<Node> below = child(node, side);
    return below ? below->height : 0;
  }

  /// Stores only a change, so that the barriers see no more traffic than the tree causes.
  void attach(Ptr<Node> node, Side side, Ptr<Node> below) const {
    if (child(node, side) != below) mutator.store(node, side, below);
    node->height = 1 + std::max(height(node, &Node::left), height(node, &Node::right));
  }

  static Side opposite(Side side) { return side == &Node::left ? &Node::right : &Node::left; }

  Ptr<Node> lift(Ptr<Node> node, Side side) const {
    const Ptr<Node> lifted = child(node, side);
    attach(node, side, child(lifted, opposite(side)));
    attach(lifted, opposite(side), node);
    return lifted;
  }

  Ptr<Node> balanced_with(Ptr<Node> node, Side side, Ptr<Node> below) const {
    attach(node, side, below);
    const int lean = height(node, &Node::left) - height(node, &Node::right);
    if (lean >= -1 && lean <= 1) return node;
    const Side heavy = lean > 0 ? &Node::left : &Node::right;
    const Ptr<Node> taller = child(node, heavy);
    if (height(taller, opposite(heavy)) > height(taller, heavy)) {
      attach(node, heavy, lift(taller, opposite(heavy)));
    }
    return lift(node, heavy);
  }

  auto key(Ptr<Node> node) const { return key_of(mutator, mutator.load(node, &Node::key)); }

  Ptr<Node> with(Ptr<Node> node, Ptr<Node> added) const {
    if (!node) return added;
    Mutator::compute(kNanosecondsToCompare);
    const auto order = key(added) <=> key(node);
    check(order != 0, "a key was inserted into a tree map twice");
    const Side side = order < 0 ? &Node::left : &Node::right;
    return balanced_with(node, side, with(child(node, side), added));
  }

  Ptr<Node> leftmost(Ptr<Node> node) const {
    while (const Ptr<Node> left = child(node, &Node::left)) node = left;
    return node;
  }

  /// `removed` must be in the subtree.
  Ptr<Node> without(Ptr<Node> node, Ptr<Node> removed) const {
    if (node != removed) {
      Mutator::compute(kNanosecondsToCompare);
      const Side side = key(removed) < key(node) ? &Node::left : &Node::right;
      return balanced_with(node, side, without(child(node, side), removed));
    }
    const Ptr<Node> right = child(node, &Node::right);
    if (!right) return child(node, &Node::left);
    const Ptr<Node> heir = leftmost(right);
    attach(heir, &Node::right, without(right, heir));
    return balanced_with(heir, &Node::left, child(node, &Node::left));
  }

  template <class Probe>
  Ptr<Node> search(Ptr<Node> node, const Probe& probe) const {
    while (node) {
      Mutator::compute(kNanosecondsToCompare);
      const auto order = probe <=> key(node);
      if (order == 0) break;
      node = order < 0 ? child(node, &Node::left) : child(node, &Node::right);
    }
    return node;
  }

  Mutator& mutator;
};

template <class Node, class Visit>
void visit_in_order(Mutator& mutator, Ptr<Node> subtree, Visit& visit) {
  for (Rooted node(mutator, subtree); node; node = mutator.load(node, &Node::right)) {
    visit_in_order(mutator, mutator.load(node, &Node::left), visit);
    mutator.poll();
    visit(mutator.load(node, &Node::key), mutator.load(node, &Node::value));
  }
}

template <class Key, class Value>
Ptr<Value> remove(Mutator& mutator, Ptr<TreeMap<Key, Value>> map, Ptr<TreeNode<Key, Value>> node) {
  using Map = TreeMap<Key, Value>;
  using Node = typename Map::Node;
  if (!node) return nullptr;
  mutator.store(map, &Map::root,
                Subtrees<Node>{mutator}.without(mutator.load(map, &Map::root), node));
  mutator.store(node, &Node::left, nullptr);
  mutator.store(node, &Node::right, nullptr);
  --map->size;
  return mutator.load(node, &Node::value);
}

template <class Key, class Value, class Probe>
Ptr<TreeNode<Key, Value>> locate(Mutator& mutator, Ptr<TreeMap<Key, Value>> map,
                                 const Probe& probe) {
  return Subtrees<TreeNode<Key, Value>>{mutator}.search(
      mutator.load(map, &TreeMap<Key, Value>::root), probe);
}

}  // namespace detail

/// Null if the key is absent.
template <class Key, class Value, class Probe>
Ptr<Value> find(Mutator& mutator, Ptr<TreeMap<Key, Value>> map, const Probe& probe) {
  const auto node = detail::locate(mutator, map, probe);
  return node ? mutator.load(node, &TreeNode<Key, Value>::value) : nullptr;
}

/// May poll. The key must be absent. A `Rooted` key or value is resolved last, so the other may be
/// a call that allocates.
template <class Key, class Value, Handle K, Handle V>
void insert(Mutator& mutator, const Rooted<TreeMap<Key, Value>>& map, const K& key,
            const V& value) {
  using Map = TreeMap<Key, Value>;
  using Node = typename Map::Node;
  const Ptr<Node> node = mutator.make<Node>(key, value);
  mutator.store(map, &Map::root,
                detail::Subtrees<Node>{mutator}.with(mutator.load(map, &Map::root), node));
  ++map->size;
}

/// Returns the key's value, or null if it is absent.
template <class Key, class Value, class Probe>
Ptr<Value> erase(Mutator& mutator, Ptr<TreeMap<Key, Value>> map, const Probe& probe) {
  return detail::remove(mutator, map, detail::locate(mutator, map, probe));
}

/// Removes the least key and returns its value, or null if the map is empty.
template <class Key, class Value>
Ptr<Value> pop_first(Mutator& mutator, Ptr<TreeMap<Key, Value>> map) {
  const auto root = mutator.load(map, &TreeMap<Key, Value>::root);
  if (!root) return nullptr;
  return detail::remove(mutator, map,
                        detail::Subtrees<TreeNode<Key, Value>>{mutator}.leftmost(root));
}

/// In order of keys. Polls. `visit(key, value)` may allocate, but must not change the map.
template <class Key, class Value, class Visit>
void for_each(Mutator& mutator, Ptr<TreeMap<Key, Value>> map, Visit visit) {
  detail::visit_in_order(mutator, mutator.load(map, &TreeMap<Key, Value>::root), visit);
}

}  // namespace tree_map
}  // namespace evaclab
