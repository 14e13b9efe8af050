#pragma once

#include <algorithm>
#include <bit>

#include "heap/space/slot_set.hpp"

namespace evaclab {

/// Where a full compaction moves each object, kept beside the heap so that headers stay readable.
/// The objects that start in one block of 64 words move together and stay back to back.
class SlidingTable {
 public:
  static constexpr std::uint32_t kBlockWords = 64;

  struct Block {
    /// The words of the block that those objects cover.
    std::uint64_t live = 0;
    Ref destination = Ref::Null;
    /// Named, so that wiping clears it too.
    std::uint32_t padding = 0;
  };

  /// Borrows the memory of an empty slot set, which has just the right size.
  explicit SlidingTable(const SlotSet& spare) : blocks_(spare.memory().as<Block>()) {
    static_assert(sizeof(Block) * 8 == kBlockWords * sizeof(HeapWord) / sizeof(Slot));
  }

  Block& block_of(Ref ref) const { return blocks_[index_of(ref) / kBlockWords]; }

  static std::uint64_t live_words(Ref ref, Words size) {
    const std::uint64_t all = ~std::uint64_t{0};
    return (size.count() < kBlockWords ? ~(all << size.count()) : all)
           << index_of(ref) % kBlockWords;
  }

  Ref destination(Ref ref) const {
    const Block& block = block_of(ref);
    const std::uint64_t before = (std::uint64_t{1} << index_of(ref) % kBlockWords) - 1;
    return static_cast<Ref>(index_of(block.destination) +
                            static_cast<std::uint32_t>(std::popcount(block.live & before)));
  }

  /// Gives the region's part of the memory back as it was.
  void wipe(const Region& region) const {
    std::fill(&block_of(compress(region.bottom)), &block_of(compress(region.end)), Block{});
  }

 private:
  Block* blocks_;
};

}  // namespace evaclab
