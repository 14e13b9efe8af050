#include "mutators/field/patterns.hpp"

namespace evaclab::field {
namespace {

using Block = Array<std::uint64_t>;

constexpr std::size_t kRegionsPerGroup = 4;

Ptr<Block> make_block(Mutator& mutator, Bytes size, std::uint64_t tag) {
  const Ptr<Block> block =
      mutator.make_array<std::uint64_t>(mutator.layout().length_within(size, kWordSize));
  block->values().front() = tag;
  block->values().back() = ~tag;
  return block;
}

/// A block fills its region, so no cycle gains anything by moving it.
class Fragments : public Structure {
 public:
  Fragments(Mutator& mutator, const WorkloadContext& context, RegionCount wanted)
      : wanted_(context.region_size * wanted), blocks_(mutator.heap()) {
    const Rooted blocks(mutator,
                        mutator.make_refs<Block>(context.region_size.floor(context.heap).count()));
    const auto keep_of_each_group = [&](std::size_t kept) {
      for (std::size_t slot = 0; slot < blocks->length(); ++slot) {
        if (slot % kRegionsPerGroup >= kept) mutator.store(blocks, slot, Ptr<Block>());
      }
    };
    try {
      for (; filled_ < blocks->length(); ++filled_) {
        mutator.store(blocks, filled_, make_block(mutator, context.region_size.bytes(), filled_));
      }
    } catch (const OutOfMemory&) {
      keep_of_each_group(2);
    }
    mutator.collect();
    keep_of_each_group(1);
    blocks_.store(mutator, blocks);
  }

  void step(Mutator& mutator, std::uint64_t op, Rooted<Object>& /*cursor*/) override {
    make_block(mutator, wanted_, op);
  }

  void audit(Mutator& mutator) override {
    for (std::size_t slot = 0; slot < filled_; slot += kRegionsPerGroup) {
      const Ptr<Block> block = mutator.load(blocks_.load(mutator), slot);
      check(block && block->values().front() == slot && block->values().back() == ~slot,
            "field: a block was damaged");
    }
  }

 private:
  Bytes wanted_;
  std::size_t filled_ = 0;
  Global<RefArray<Block>> blocks_;
};

}  // namespace

std::unique_ptr<Structure> make_fragments(Mutator& mutator, const WorkloadContext& context,
                                          RegionCount wanted) {
  return std::make_unique<Fragments>(mutator, context, wanted);
}

}  // namespace evaclab::field
