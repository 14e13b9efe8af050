#include "policies/trigger/costs.hpp"

#include <algorithm>
#include <utility>

#include "policies/tunable.hpp"

namespace evaclab {
namespace {

constexpr Tunable<double> kRunwayMargin{"runway-margin", 1.4, 0, 10,
                                        "The runway covers this many cycles' allocation. Assists "
                                        "make up for a late start, so it can be thin."};
constexpr Tunable<Percent> kLongestRunway{
    "longest-runway",
    {60},
    {10},
    {95},
    "Percent of the mutators' space. Starting earlier only makes cycles free less: what they see "
    "allocated stays live."};
constexpr Tunable<Percent> kLeastRunway{"least-runway",
                                        {10},
                                        {0},
                                        {50},
                                        "Percent of the mutators' space that is added to every "
                                        "runway, so that a cycle starts before idle pacing does."};
/// By which the rate and the cycle time are overestimated.
constexpr double kDeviations = 1;
/// A request that was once refused may come just before a cycle starts, and again during it.
constexpr unsigned kLargeRequestsInRunway = 2;

}  // namespace

std::vector<PolicyParameter> CostTrigger::parameters(std::vector<PolicyParameter> shared) {
  std::ranges::copy(OldOutlook::parameters(), std::back_inserter(shared));
  return AllocationRate::parameters(
      declare(std::move(shared), kRunwayMargin, kLongestRunway, kLeastRunway));
}

void CostTrigger::sample(const TriggerSnapshot& snapshot) {
  rate_.sample(snapshot);
  if (!mutator_space_) mutator_space_ = snapshot.heap.mutator_available;
}

void CostTrigger::observe(const CycleRecord& cycle) {
  old_.observe(cycle);
  if (cycle.failure) largest_refused_ = std::max(largest_refused_, cycle.failure->size);
  if (cycle.abandoned || cycle.kind == CycleKind::Old) return;
  mutator_space_.reset();
  if (cycle.kind != CycleKind::Full) cycle_time_.add(to_seconds(cycle.end - cycle.start));
}

Verdict CostTrigger::decide(const TriggerSnapshot& snapshot) const {
  const HeapSnapshot& heap = snapshot.heap;
  const Bytes needed = runway(heap);
  if (heap.mutator_available > needed) return {};
  if (Verdict verdict = collect_old(snapshot)) return verdict;
  return start(CycleKind::Young, "runway", "a {:.1f} ms cycle needs {:.1f} MiB of {:.1f} MiB free",
               to_milliseconds(cycle_time_.upper_bound(kDeviations)), to_mebibytes(needed),
               to_mebibytes(heap.mutator_available));
}

Verdict CostTrigger::collect_old(const TriggerSnapshot& snapshot) const {
  if (!old_.is_due()) return {};
  const double marking = old_.marking_cost();

  // Old is marked in the gaps between young cycles, so there must be a gap.
  const bool hurried = allocation_in(marking + cycle_time_.mean()) > mutator_space_;
  if (snapshot.old.state == OldState::Marking && !hurried) return {};
  // Candidates that still wait are out of date, and mixed cycles have not kept up.
  const bool global = hurried || snapshot.old.state == OldState::Evacuating;
  return start(global ? CycleKind::Global : CycleKind::Old, "old-cost",
               "old grew by {:.1f} MiB, which has cost {:.1f} ms; marking it takes {:.1f} ms",
               to_mebibytes(old_.growth()), to_milliseconds(old_.crowding_cost()),
               to_milliseconds(marking));
}

Bytes CostTrigger::allocation_in(double seconds) const {
  return Bytes(1).scaled(std::max(rate_.upper_bound(kDeviations), rate_.recent()) * seconds *
                         kRunwayMargin.in(settings_));
}

Bytes CostTrigger::runway(const HeapSnapshot& heap) const {
  const Bytes space = mutator_space_.value_or(heap.mutator_available);
  const Bytes longest = kLongestRunway.in(settings_).of(space);
  if (cycle_time_.empty()) return longest;
  // Cycles that include old are too rare to show in the average.
  const double seconds =
      std::max(cycle_time_.upper_bound(kDeviations), old_.is_due() ? old_.marking_cost() : 0);
  return std::min(longest, allocation_in(seconds) + kLeastRunway.in(settings_).of(space) +
                               heap.region_size.bytes() +
                               largest_refused_ * kLargeRequestsInRunway);
}

}  // namespace evaclab
