#include "heap/phases/chunked_work.hpp"

namespace evaclab {
namespace {

template <class T>
std::span<T> cut_front(std::span<T>& range, std::size_t most) {
  const std::span<T> front = range.first(std::min(range.size(), most));
  range = range.subspan(front.size());
  return front;
}

}  // namespace

std::optional<Bytes> ChunkedWork::step(CopyContext& context) {
  const std::optional<Chunk> chunk = claim();
  if (!chunk) return std::nullopt;
  return process(*chunk, context);
}

bool ChunkedWork::has_unclaimed() const {
  const platform::Lock lock(mutex_);
  return !chunks_.empty();
}

void ChunkedWork::add(const Chunk& chunk) {
  const platform::Lock lock(mutex_);
  chunks_.push_back(chunk);
}

void ChunkedWork::add_live_objects(const Region& region, HeapWord* limit) {
  if (region.has_marks) add(MarkedChunk{region.marked_part()});
  if (limit > region.mark_top) add(PackedChunk{{region.mark_top, limit}});
}

void ChunkedWork::add_remembered(const SlotSet& set) {
  for (const Region& region : space.regions.all()) {
    if (region.is(Generation::Old) && set.may_have_any(region.contents())) {
      // Whole regions, so that no two chunks share a group of the set.
      add(RememberedChunk{{region.bottom, std::max(region.top, region.end)}});
    }
  }
}

std::optional<Chunk> ChunkedWork::claim() {
  const platform::Lock lock(mutex_);
  if (chunks_.empty()) return std::nullopt;
  bool exhausted = true;
  const Chunk piece = std::visit(
      [&]<class Kind>(Kind& rest) -> Chunk {
        if constexpr (std::is_same_v<Kind, PackedChunk>) {
          // Only walking it finds a place to cut.
          return rest;
        } else if constexpr (std::is_same_v<Kind, ArrayChunk>) {
          exhausted = rest.slots.size() <= kChunkSlots;
          return Kind{cut_front(rest.slots, kChunkSlots)};
        } else {
          exhausted = rest.words.size() <= kChunkSize.count();
          return Kind{cut_front(rest.words, kChunkSize.count())};
        }
      },
      chunks_.front());
  if (exhausted) chunks_.pop_front();
  return piece;
}

}  // namespace evaclab
