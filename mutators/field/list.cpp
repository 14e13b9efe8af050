#include "mutators/field/patterns.hpp"

namespace evaclab::field {
namespace {

constexpr int kNodesPerStep = 100;

/// Numbered from the head downwards, to 1.
class List : public Structure {
 public:
  List(Mutator& mutator, std::uint64_t nodes) : nodes_(nodes), head_(mutator.heap()) {
    Rooted<Node> head(mutator);
    for (std::uint32_t number = 1; number <= nodes; ++number) {
      head = mutator.make<Node>(head, number);
    }
    head_.store(mutator, head);
  }

  void step(Mutator& mutator, std::uint64_t /*op*/, Rooted<Object>& cursor) override {
    cursor = advance(mutator, cursor ? cursor.get().as<Node>() : head_.load(mutator));
    if (!cursor) mutator.collect();
  }

  void audit(Mutator& mutator) override {
    Rooted node(mutator, head_.load(mutator));
    check(node->number == nodes_, "field: the list has lost its head");
    for (; node; mutator.poll()) node = advance(mutator, node);
  }

 private:
  static Ptr<Node> advance(Mutator& mutator, Ptr<Node> node) {
    for (int visited = 0; node && visited < kNodesPerStep; ++visited) {
      const Ptr<Node> next = mutator.load(node, &Node::next);
      check((next ? next->number : 0) + 1 == node->number, "field: the list has lost a node");
      node = next;
    }
    return node;
  }

  std::uint64_t nodes_;
  Global<Node> head_;
};

}  // namespace

std::unique_ptr<Structure> make_list(Mutator& mutator, std::uint64_t nodes) {
  return std::make_unique<List>(mutator, nodes);
}

}  // namespace evaclab::field
