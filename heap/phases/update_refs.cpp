#include "heap/phases/update_refs.hpp"

namespace evaclab {

UpdateRefs::UpdateRefs(Space& heap_space, const Evacuator& evacuator, bool old_objects_moved)
    : ChunkedWork(heap_space) {
  for (const Region& region : space.regions.all()) {
    if (!region.holds_objects()) continue;
    if (region.generation == Generation::Old && !old_objects_moved) continue;
    if (space.regions.in_collection_set(region) && !evacuator.keeps(region.id)) continue;
    add_live_objects(region, region.watermark);
  }
  if (old_objects_moved) return;
  add_cards(false);
  add_remembered(space.remembered.current());
}

Bytes UpdateRefs::process(const Chunk& chunk, CopyContext& /*context*/) {
  struct Stale {
    Slot* slot;
    Ref original;
  };
  const RegionMap map = space.regions.map();
  const auto update = [&](Stale stale) {
    platform::charge(Cost::SlotUpdated);
    platform::touch(Cost::UpdateNear, map.object(stale.original));
    const Header header = map.object(stale.original)->header();
    // If this fails, a mutator has healed the slot or stored something newer.
    if (header.is_forwarded()) stale.slot->replace(stale.original, header.copy());
  };
  PrefetchRing<Stale> ring;
  const auto examine = [&](Slot& slot) {
    const Ref value = slot.load();
    if (!map.flags(value).in_collection_set) return;
    __builtin_prefetch(map.object(value));
    ring.pass({&slot, value}, update);
  };

  Bytes work;
  if (const auto* remembered = std::get_if<RememberedChunk>(&chunk)) {
    if (!platform::has_cards())
      platform::charge(Cost::UpdateCardSkipped, remembered->words.size_bytes() / kCardSize.count());
    for_each_slot(space.remembered.current(), remembered->words, [&](Slot& slot) {
      platform::charge(Cost::SlotRecalled);
      if (!platform::has_cards()) platform::touch_in_order(Cost::SweepMiss, &slot);
      work += kRememberedSlotWork;
      examine(slot);
    });
  } else {
    work = visit_slots(chunk, kUpdating, examine);
  }
  ring.drain(update);
  return work;
}

}  // namespace evaclab
