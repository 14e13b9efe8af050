#pragma once

#include <deque>
#include <span>
#include <variant>

#include "heap/phases/cards.hpp"
#include "heap/phases/walks.hpp"
#include "heap/phases/work.hpp"

namespace evaclab {

/// Objects that the mark bitmap knows.
struct MarkedChunk {
  WordRange words;
};
/// Objects that lie back to back.
struct PackedChunk {
  WordRange words;
};
/// The slots of a remembered set.
struct RememberedChunk {
  WordRange words;
};
/// Part of a large array.
struct ArrayChunk {
  std::span<Slot> slots;
};
using Chunk = std::variant<MarkedChunk, PackedChunk, RememberedChunk, ArrayChunk, CardChunk>;

/// What a phase pays for visiting the slots of objects.
struct WalkCosts {
  Cost bitmap_word;
  Cost object;
  Cost slot;
  Cost miss;
  Cost chained_miss;
};
inline constexpr WalkCosts kUpdating{Cost::UpdateBitmapWord, Cost::ObjectWalked, Cost::SlotExamined,
                                     Cost::SweepMiss, Cost::ChainedMiss};
inline constexpr WalkCosts kPromoting{Cost::CopyBitmapWord, Cost::ObjectPromoted,
                                      Cost::SlotPromoted, Cost::CopyMiss, Cost::CopyMiss};

/// Work on ranges of the heap, handed out in pieces small enough for one step.
class ChunkedWork : public Work {
 public:
  std::optional<Bytes> step(CopyContext& context) final;
  bool has_unclaimed() const final;

 protected:
  explicit ChunkedWork(Space& heap_space) : space(heap_space) {}

  virtual Bytes process(const Chunk& chunk, CopyContext& context) = 0;

  void add(const Chunk& chunk);
  /// Adds the region's live objects up to `limit`.
  void add_live_objects(const Region& region, HeapWord* limit);
  /// Adds whatever `set` holds for old regions.
  void add_remembered(const SlotSet& set);
  /// Adds the time that a JVM would take to scan its cards instead, if these are its costs.
  void add_cards(bool for_roots);

  /// Visits each slot of a chunk of objects or of an array, and leaves the excess to later steps.
  template <class Visit>
  Bytes visit_slots(const Chunk& chunk, const WalkCosts& costs, Visit&& visit);

  Space& space;

 private:
  /// Never less than a group of a `SlotSet`.
  static Words chunk_size() { return to_words(platform::scaled_down(64_KiB, 2_KiB)); }
  static std::size_t chunk_slots() { return platform::scaled_down(4096UL, 64UL); }
  static constexpr std::size_t kChunkRegions = 16;
  static constexpr Words kCacheLine{8};
  static constexpr Words kFetchAhead = to_words(4_KiB);

  std::optional<Chunk> claim();

  mutable platform::Mutex mutex_;
  std::deque<Chunk> chunks_;
};

template <class Visit>
Bytes ChunkedWork::visit_slots(const Chunk& chunk, const WalkCosts& costs, Visit&& visit) {
  if (const auto* array = std::get_if<ArrayChunk>(&chunk)) {
    platform::charge(costs.slot, array->slots.size());
    for (Slot& slot : array->slots) visit(slot);
    return Bytes(array->slots.size_bytes());
  }

  Words visited;
  Cost miss = costs.miss;
  const auto visit_object = [&](Object* object, Header header) {
    platform::charge(costs.object);
    platform::touch_in_order(miss, object);
    const std::span<Slot> slots = object->slots(header);
    if (slots.size() > chunk_slots()) [[unlikely]] {
      add(ArrayChunk{slots});
      return;
    }
    platform::charge(costs.slot, slots.size());
    for (Slot& slot : slots) visit(slot);
    visited += header.size();
  };

  if (const auto* marked = std::get_if<MarkedChunk>(&chunk)) {
    const RegionMap map = space.regions.map();
    // A JVM steps through old by the objects' sizes, though it has marks.
    if (platform::has_cards() && map.flags(compress(marked->words.data())).old)
      miss = costs.chained_miss;
    platform::charge(costs.bitmap_word, marked->words.size() / BitView::kBitsPerWord);
    for_each_marked(space, marked->words, [&](Ref ref) {
      const Header header = map.object(ref)->header();
      if (!header.is_forwarded()) visit_object(map.object(ref), header);
    });
    return to_bytes(visited);
  }

  const WordRange words = std::get<PackedChunk>(chunk).words;
  std::size_t offset = 0;
  std::size_t fetched = 0;
  while (offset < std::min<std::size_t>(words.size(), chunk_size().count())) {
    Object* const object = Object::at(&words[offset]);
    const Header header = object->header();
    // Each header leads to the next, so only fetching every line well ahead hides the misses.
    for (fetched = std::max(fetched, offset); fetched < offset + kFetchAhead.count();
         fetched += kCacheLine.count()) {
      __builtin_prefetch(words.data() + fetched);
    }
    visit_object(object, header);
    offset += header.size().count();
  }
  if (offset < words.size()) add(PackedChunk{words.subspan(offset)});
  return to_bytes(visited);
}

}  // namespace evaclab
