#pragma once

#include "heap/cycle/collector.hpp"

// Between the evacuation policy and the regions. All need a pause and the space's lock.

namespace evaclab {

/// After a marking of old: what is live in it.
Bytes live_in_old(const Space& space);

/// Asks which of the old regions that are not being collected are to join later cycles.
void choose_mixed_candidates(Collector& collector);

/// Asks for a plan, refuses a wrong one, and applies it: resizes, relabels what is promoted in
/// place, flags the collection set, opens the budgets and reserves their space.
EvacuationPlan adopt_plan(Collector& collector, MarkScope scope, CycleRecord& record);

}  // namespace evaclab
