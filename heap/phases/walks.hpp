#pragma once

#include "heap/phases/prefetch_ring.hpp"
#include "heap/space/space.hpp"

namespace evaclab {

/// Visits the marked objects that start in the range, by rising address.
template <class Visit>
void for_each_marked(const Space& space, WordRange range, Visit&& visit) {
  const RegionMap map = space.regions.map();
  PrefetchRing<Ref> ring;
  space.marks.for_each(range, [&](Ref ref) {
    map.object(ref)->prefetch();
    ring.pass(ref, visit);
  });
  ring.drain(visit);
}

template <class Visit>
void for_each_slot(const SlotSet& set, WordRange range, Visit&& visit) {
  PrefetchRing<Slot*> ring;
  const auto visit_slot = [&](Slot* slot) { visit(*slot); };
  set.for_each(range, [&](Slot& slot) {
    __builtin_prefetch(&slot);
    ring.pass(&slot, visit_slot);
  });
  ring.drain(visit_slot);
}

/// What a remembered slot counts for in a step's result: it is as cold as a small object.
inline constexpr Bytes kRememberedSlotWork{32};

}  // namespace evaclab
