#include "heap/phases/chunked_work.hpp"

#include <algorithm>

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
  if (const auto* cards = std::get_if<CardChunk>(&*chunk)) {
    charge_card_scan(*cards);
    return Bytes(0);
  }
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

void ChunkedWork::add_cards(bool for_roots) {
  if (!platform::has_cards()) return;
  const auto is_old = [](const Region& region) { return region.is(Generation::Old); };
  for (std::span<const Region> rest = space.regions.all(); !rest.empty();) {
    const std::span<const Region> some = cut_front(rest, kChunkRegions);
    if (std::ranges::any_of(some, is_old)) add(CardChunk{some, for_roots});
  }
}

std::optional<Chunk> ChunkedWork::claim() {
  const platform::Lock lock(mutex_);
  if (chunks_.empty()) return std::nullopt;
  bool exhausted = true;
  const Chunk piece = std::visit(
      [&]<class Kind>(Kind& rest) -> Chunk {
        if constexpr (std::is_same_v<Kind, PackedChunk> || std::is_same_v<Kind, CardChunk>) {
          // Only walking packed objects finds a place to cut.
          return rest;
        } else if constexpr (std::is_same_v<Kind, ArrayChunk>) {
          exhausted = rest.slots.size() <= chunk_slots();
          return Kind{cut_front(rest.slots, chunk_slots())};
        } else {
          exhausted = rest.words.size() <= chunk_size().count();
          return Kind{cut_front(rest.words, chunk_size().count())};
        }
      },
      chunks_.front());
  if (exhausted) chunks_.pop_front();
  return piece;
}

}  // namespace evaclab
