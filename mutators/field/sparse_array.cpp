#include "mutators/field/patterns.hpp"

namespace evaclab::field {
namespace {

/// A node's number is its slot plus one, or zero for the shared node.
class SparseArray : public Structure {
 public:
  SparseArray(Mutator& mutator, std::uint64_t slots, std::uint64_t written)
      : stride_(slots / written), written_(written), array_(mutator.heap()) {
    const Rooted array(mutator, mutator.make_refs<Node>(slots));
    const Rooted shared(mutator, mutator.make<Node>(nullptr, 0U));
    for (std::size_t slot = 0; slot < slots; ++slot) {
      mutator.poll();
      mutator.store(array, slot, shared.get());
    }
    array_.store(mutator, array);
  }

  void step(Mutator& mutator, std::uint64_t op, Rooted<Object>& /*cursor*/) override {
    const std::size_t slot = op % written_ * stride_;
    verify(mutator, slot);
    const Ptr<Node> node = mutator.make<Node>(nullptr, static_cast<std::uint32_t>(slot + 1));
    mutator.store(array_.load(mutator), slot, node);
  }

  void audit(Mutator& mutator) override {
    for (std::size_t slot = 0; slot < array_.load(mutator)->length(); ++slot) {
      mutator.poll();
      verify(mutator, slot);
    }
  }

 private:
  void verify(Mutator& mutator, std::size_t slot) const {
    const Ptr<Node> node = mutator.load(array_.load(mutator), slot);
    check(node && (node->number == 0 || node->number == slot + 1),
          "field: a slot of the array holds the wrong node");
  }

  std::uint64_t stride_;
  std::uint64_t written_;
  Global<RefArray<Node>> array_;
};

}  // namespace

std::unique_ptr<Structure> make_sparse_array(Mutator& mutator, std::uint64_t slots,
                                             std::uint64_t written) {
  return std::make_unique<SparseArray>(mutator, slots, written);
}

}  // namespace evaclab::field
