#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "heap/api/mutator.hpp"
#include "mutators/containers/hash.hpp"

namespace evaclab {

template <class Key, class Value>
struct HashNode : Record<3> {
  HashNode(Ptr<Key> its_key, Ptr<Value> its_value, std::uint32_t its_hash)
      : key(its_key), value(its_value), hash(its_hash) {}

  Field<Key> key;
  Field<Value> value;
  Field<HashNode> next;
  std::uint32_t hash;
};

/// A table of chains with a node for each member, doubled when three quarters full.
/// Members are looked up by what `key_of` gives for their key.
template <class Key, class Value>
struct HashMap : Record<1, 8> {
  using Node = HashNode<Key, Value>;

  explicit HashMap(Ptr<RefArray<Node>> its_table) : table(its_table) {}

  /// Its length is a power of two.
  Field<RefArray<Node>> table;
  std::uint64_t size = 0;
};

/// A map whose values are all null.
template <class Key>
using HashSet = HashMap<Key, Object>;

namespace hash_map {

constexpr std::size_t table_length_for(std::size_t members) {
  constexpr std::size_t kShortest = 16;
  return std::max(kShortest, std::bit_ceil((members * 4 + 2) / 3));
}

template <class Key, class Value = Object>
Ptr<HashMap<Key, Value>> make(Mutator& mutator, std::size_t expected_members = 0) {
  return mutator.make<HashMap<Key, Value>>(
      mutator.make_refs<HashNode<Key, Value>>(table_length_for(expected_members)));
}

namespace detail {

template <class Node>
struct Place {
  Ptr<RefArray<Node>> table;
  std::size_t bucket;
  Ptr<Node> previous;
  /// Null if the key is absent.
  Ptr<Node> node;
};

template <class Key, class Value, class Probe>
auto locate(Mutator& mutator, Ptr<HashMap<Key, Value>> map, const Probe& probe) {
  using Node = HashNode<Key, Value>;
  // Hashing a word, and guessing where the chain ends.
  Mutator::compute(10);
  const auto hash = static_cast<std::uint32_t>(hash_of(probe));
  Place<Node> place{.table = mutator.load(map, &HashMap<Key, Value>::table)};
  place.bucket = hash & (place.table->length() - 1);
  place.node = mutator.load(place.table, place.bucket);
  while (place.node && (place.node->hash != hash ||
                        key_of(mutator, mutator.load(place.node, &Node::key)) != probe)) {
    place.previous = place.node;
    place.node = mutator.load(place.node, &Node::next);
  }
  return place;
}

template <class Node>
void link(Mutator& mutator, Ptr<RefArray<Node>> table, Ptr<Node> node) {
  const std::size_t bucket = node->hash & (table->length() - 1);
  mutator.store(node, &Node::next, mutator.load(table, bucket));
  mutator.store(table, bucket, node);
}

template <class Key, class Value>
void grow(Mutator& mutator, const Rooted<HashMap<Key, Value>>& map) {
  using Node = HashNode<Key, Value>;
  const Rooted full(mutator, mutator.load(map, &HashMap<Key, Value>::table));
  const Rooted larger(mutator, mutator.make_refs<Node>(2 * full->length()));
  for (std::size_t bucket = 0; bucket < full->length(); ++bucket) {
    mutator.poll();
    for (Ptr<Node> node = mutator.load(full, bucket); node;) {
      const Ptr<Node> next = mutator.load(node, &Node::next);
      link(mutator, larger.get(), node);
      node = next;
    }
  }
  mutator.store(map, &HashMap<Key, Value>::table, larger);
}

}  // namespace detail

template <class Key, class Value, class Probe>
bool contains(Mutator& mutator, Ptr<HashMap<Key, Value>> map, const Probe& probe) {
  return static_cast<bool>(detail::locate(mutator, map, probe).node);
}

/// Null if the key is absent.
template <class Key, class Value, class Probe>
Ptr<Value> find(Mutator& mutator, Ptr<HashMap<Key, Value>> map, const Probe& probe) {
  const auto node = detail::locate(mutator, map, probe).node;
  return node ? mutator.load(node, &HashNode<Key, Value>::value) : nullptr;
}

/// May poll. Returns false, and changes nothing, if the key is there already. A `Rooted` key or
/// value is resolved last, so the other may be a call that allocates.
template <class Key, class Value, Handle K, Handle V = Ptr<Value>>
bool insert(Mutator& mutator, const Rooted<HashMap<Key, Value>>& map, const K& key,
            const V& value = nullptr) {
  using Map = HashMap<Key, Value>;
  const auto probe = key_of(mutator, key.get());
  if (contains(mutator, map.get(), probe)) return false;
  const auto node =
      mutator.make<typename Map::Node>(key, value, static_cast<std::uint32_t>(hash_of(probe)));
  const auto table = mutator.load(map, &Map::table);
  detail::link(mutator, table, node);
  if (++map->size * 4 > table->length() * 3) detail::grow(mutator, map);
  return true;
}

/// The key must be there.
template <class Key, class Value, class Probe>
void replace(Mutator& mutator, Ptr<HashMap<Key, Value>> map, const Probe& probe,
             std::type_identity_t<Ptr<Value>> value) {
  const auto node = detail::locate(mutator, map, probe).node;
  check(static_cast<bool>(node), "a hash map lacks the key whose value is to be replaced");
  mutator.store(node, &HashNode<Key, Value>::value, value);
}

/// Returns whether the key was there.
template <class Key, class Value, class Probe>
bool erase(Mutator& mutator, Ptr<HashMap<Key, Value>> map, const Probe& probe) {
  using Node = HashNode<Key, Value>;
  const detail::Place<Node> place = detail::locate(mutator, map, probe);
  if (!place.node) return false;
  const Ptr<Node> next = mutator.load(place.node, &Node::next);
  if (place.previous) {
    mutator.store(place.previous, &Node::next, next);
  } else {
    mutator.store(place.table, place.bucket, next);
  }
  --map->size;
  return true;
}

/// Polls. `visit(key, value)` may allocate, but must not change the map.
template <class Key, class Value, class Visit>
void for_each(Mutator& mutator, Ptr<HashMap<Key, Value>> map, Visit visit) {
  using Node = HashNode<Key, Value>;
  const Rooted table(mutator, mutator.load(map, &HashMap<Key, Value>::table));
  Rooted<Node> node(mutator);
  for (std::size_t bucket = 0; bucket < table->length(); ++bucket) {
    mutator.poll();
    for (node = mutator.load(table, bucket); node; node = mutator.load(node, &Node::next)) {
      visit(mutator.load(node, &Node::key), mutator.load(node, &Node::value));
    }
  }
}

}  // namespace hash_map
}  // namespace evaclab
