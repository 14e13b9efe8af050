#pragma once

#include <vector>

#include "heap/cycle/collector.hpp"

// Between the evacuation policy and the regions. Both need a pause and the space's lock.

namespace evaclab {

/// The regions of the scope that a policy may choose from.
std::vector<RegionSnapshot> choosable_regions(const Space& space, MarkScope scope);

/// Asks for a plan, refuses a wrong one, and applies it: resizes, relabels what is promoted in
/// place, flags the collection set and opens the budgets.
EvacuationPlan adopt_plan(Collector& collector, MarkScope scope, CycleRecord& record);

}  // namespace evaclab
