#include "policies/trigger/costs.hpp"

#include <algorithm>

#include "policies/settings.hpp"

namespace evaclab {
namespace {

/// Assists make up for a late start, so the margins can be thin.
constexpr double kRunwayMargin = 1.4;
constexpr Percent kLeastRunway{4};
constexpr Percent kFirstRunway{50};
constexpr Bytes kWorthTiming = 64_KiB;

}  // namespace

void CostTrigger::observe(const CycleRecord& cycle) {
  if (cycle.abandoned) return;
  const Bytes marked = cycle.marked[Generation::Young] + cycle.marked[Generation::Old];
  if (cycle.kind != CycleKind::Full && marked >= kWorthTiming) {
    mark_cost_.add(to_seconds(cycle.phase_cpu[Phase::Mark]) / marked.as_double());
  }
  if (cycle.kind != CycleKind::Old) {
    free_ = cycle.after.region_size * empty_regions(cycle.after);
    if (cycle.kind != CycleKind::Full) cycle_time_.add(to_seconds(cycle.end - cycle.start));
  }
  if (marked_old(cycle)) {
    old_growth_ = Bytes();
    crowding_cost_ = 0;
    return;
  }
  const Duration fixed_cost = cpu_of(cycle) - cycle.phase_cpu[Phase::Evacuate];
  crowding_cost_ += to_seconds(fixed_cost) * (old_growth_ / (old_growth_ + free_ + Bytes(1)));
  old_growth_ += cycle.promoted() + cycle.garbage_promoted_in_place;
}

Verdict CostTrigger::decide(const TriggerSnapshot& snapshot) const {
  const HeapSnapshot& heap = snapshot.heap;
  const double seconds = cycle_time_.upper_bound(1);
  const Bytes needed = runway(heap, seconds);
  if (heap.mutator_available > needed) return {};
  if (snapshot.old.state == OldState::Idle && old_is_due(heap)) {
    return start(CycleKind::Old, "old-cost", "old grew by {:.1f} MiB, which has cost {:.1f} ms",
                 to_mebibytes(old_growth_), crowding_cost_ * 1000);
  }
  return start(CycleKind::Young, "runway", "a {:.1f} ms cycle needs {:.1f} MiB of {:.1f} MiB free",
               seconds * 1000, to_mebibytes(needed), to_mebibytes(heap.mutator_available));
}

bool CostTrigger::old_is_due(const HeapSnapshot& heap) const {
  if (heap.old.used.is_zero()) return false;
  return old_growth_ > free_ || crowding_cost_ > old_marking_seconds(heap);
}

double CostTrigger::old_marking_seconds(const HeapSnapshot& heap) const {
  return mark_cost_.mean() * heap.old.used.as_double();
}

Bytes CostTrigger::runway(const HeapSnapshot& heap, double seconds) const {
  if (cycle_time_.empty()) return kFirstRunway.of(young_capacity(heap));
  const double rate = std::max(rate_.upper_bound(1), rate_.latest());
  return Bytes(1).scaled(rate * seconds * kRunwayMargin) + kLeastRunway.of(free_) +
         heap.region_size.bytes();
}

}  // namespace evaclab
