#include "harness/engines/scale/rescale.hpp"

namespace evaclab {

void Rescale::apply(HeapSnapshot& heap) const {
  each(heap.region_size, heap.young.used, heap.young.available, heap.old.used, heap.old.available,
       heap.mutator_available, heap.allocated);
}

void Rescale::apply(RegionSnapshot& region) const { each(region.used, region.live); }

void Rescale::apply(RegionSample& region) const {
  each(region.used, region.live, region.tlabs, region.gclabs, region.plabs);
}

void Rescale::apply(Census& census) const {
  for (Cohort& cohort : census.cohorts) each(cohort.words, cohort.objects);
}

void Rescale::apply(OldBacklog& old) const { each(old.candidates_live, old.promotion_potential); }

void Rescale::apply(Balance& balance) const {
  each(balance.reserved, balance.borrowed, balance.unclaimed, balance.held, balance.copied,
       balance.wasted, balance.stranded, balance.largest_share, balance.failed_objects,
       balance.failed_bytes);
}

void Rescale::apply(CycleRecord& cycle) const {
  each(cycle.before, cycle.after, cycle.marked_objects, cycle.marked, cycle.marked_by_age,
       cycle.live, cycle.old_live, cycle.immediate_garbage, cycle.collected_live, cycle.budgets,
       cycle.loan, cycle.census, cycle.promoted_in_place, cycle.garbage_promoted_in_place);
  // Other objects keep their size, and are fewer instead.
  if (cycle.failure && cycle.failure->request == FailedRequest::HumongousAllocation) {
    apply(cycle.failure->size);
  }
}

void Rescale::apply(PhaseEvent& event) const { each(event.before, event.after); }

void Rescale::apply(TriggerSnapshot& snapshot) const { each(snapshot.heap, snapshot.old); }

void Rescale::apply(EvacuationSnapshot& snapshot) const {
  each(snapshot.heap, snapshot.immediate_garbage, snapshot.census);
}

void Rescale::apply(RegionChoice& choice) const { each(choice.evacuate, choice.promote_in_place); }

void Rescale::apply(EvacuationPlan& plan) const {
  each(plan.budgets, plan.shortest_kept_tail, plan.promotion_potential);
}

void Rescale::apply(LabRequest& request) const { each(request.previous, request.unclaimed); }

void Rescale::apply(TenuringSnapshot& snapshot) const { each(snapshot.previous, snapshot.current); }

void Rescale::apply(SizingSnapshot& snapshot) const {
  each(snapshot.heap, snapshot.old, snapshot.runway);
}

void Rescale::apply(SizingPlan& plan) const { apply(plan.evacuation_reserve); }

void Rescale::apply(CompactionSnapshot& snapshot) const {
  each(snapshot.heap, snapshot.live, snapshot.tenured);
}

void Rescale::apply(PacingSnapshot& snapshot) const {
  each(snapshot.heap, snapshot.work_expected, snapshot.work_done, snapshot.update_work,
       snapshot.collection_set_used, snapshot.usual_marking, snapshot.polled, snapshot.inherited);
}

}  // namespace evaclab
