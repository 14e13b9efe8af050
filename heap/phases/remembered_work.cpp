#include "heap/phases/remembered_work.hpp"

#include "heap/base/sabotage.hpp"
#include "heap/phases/each_work.hpp"

namespace evaclab {
namespace {

/// A scan of cards walks objects, so a JVM overwrites the dead ones between those that are marked.
void charge_filling(const Space& space, const Region& region) {
  const RegionMap map = space.regions.map();
  platform::charge(kUpdating.bitmap_word, region.marked_part().size() / BitView::kBitsPerWord);
  space.marks.for_each(region.marked_part(), [&](Ref ref) {
    platform::charge(kUpdating.object);
    // It is the walk that a JVM also makes to promote a region in place.
    platform::touch_in_order(kPromoting.miss, map.object(ref));
  });
}

}  // namespace

RememberedRoots::RememberedRoots(Space& heap_space, Marker& marker)
    : ChunkedWork(heap_space), marker_(marker) {
  add_cards(true);
  add_remembered(space.remembered.previous());
}

Bytes RememberedRoots::process(const Chunk& chunk, CopyContext& /*context*/) {
  const WordRange words = std::get<RememberedChunk>(chunk).words;
  const RegionMap map = space.regions.map();
  const SlotSet& current = space.remembered.current();
  if (!platform::has_cards())
    platform::charge(Cost::RootCardSkipped, words.size_bytes() / kCardSize.count());
  std::array<Ref, 256> roots;
  std::size_t count = 0;
  Bytes work;
  for_each_slot(space.remembered.previous(), words, [&](Slot& slot) {
    if (!platform::has_cards()) {
      platform::charge(Cost::RootSlot);
      platform::touch(Cost::RootNear, &slot);
      // The sets' bits lie about as densely as the marks.
      platform::touch_mark(Cost::RootBitMiss, &slot);
    }
    const Ref value = slot.load();
    if (!map.flags(value).young) return;
    platform::charge(Cost::RootFound);
    platform::touch_mark(Cost::RootBitMiss, map.object(value));
    platform::dirty_cards(&slot, Bytes(sizeof(Slot)));
    current.insert(slot);
    work += kRememberedSlotWork;
    roots[count++] = value;
    if (count == roots.size()) marker_.offer({roots.data(), std::exchange(count, 0)});
  });
  marker_.offer({roots.data(), count});
  space.remembered.previous().clear(words);
  return work;
}

RememberPromoted::RememberPromoted(Space& heap_space, std::span<const RegionId> promoted)
    : ChunkedWork(heap_space) {
  if (sabotaged(Protection::PromotedBits)) return;
  for (const RegionId id : promoted) {
    const Region& region = space.regions[id];
    // What lies above was promoted since, and is remembered already.
    add_live_objects(region, region.mark_top);
    platform::dirty_cards(region.bottom, region.used());
  }
}

Bytes RememberPromoted::process(const Chunk& chunk, CopyContext& /*context*/) {
  const RegionMap map = space.regions.map();
  const SlotSet& remembered = space.remembered.current();
  return visit_slots(chunk, kPromoting, [&](Slot& slot) {
    if (map.flags(slot.load()).young) remembered.insert(slot);
  });
}

void scrub(const Space& space, const Region& region) {
  const SlotSet& remembered = space.remembered.current();
  const RegionMap map = space.regions.map();
  // The marks before `searched` have been seen, and the last of those objects ends at `live_end`.
  HeapWord* searched = region.bottom;
  HeapWord* live_end = region.bottom;
  remembered.for_each(region.marked_part(), [&](Slot& slot) {
    platform::charge(Cost::SlotRecalled);
    HeapWord* const word = map.object(compress(&slot))->address();
    if (word < live_end || word >= region.mark_top) return;
    Ref holder = Ref::Null;
    space.marks.for_each({searched, word}, [&](Ref marked) { holder = marked; });
    searched = word;
    if (holder != Ref::Null) {
      live_end = map.object(holder)->address() + map.object(holder)->header().size().count();
    }
    if (word >= live_end) remembered.erase(slot);
  });
}

std::unique_ptr<Work> scrub_old(Space& space) {
  std::vector<Region*> regions;
  for (Region& region : space.regions.all()) {
    if (region.kind == RegionKind::Regular && region.generation == Generation::Old &&
        !space.regions.in_collection_set(region) &&
        (platform::has_cards() || space.remembered.current().may_have_any(region.marked_part()))) {
      regions.push_back(&region);
    }
  }
  return std::make_unique<EachWork<Region>>(std::move(regions), [&space](Region& region) {
    if (platform::has_cards()) charge_filling(space, region);
    scrub(space, region);
  });
}

}  // namespace evaclab
