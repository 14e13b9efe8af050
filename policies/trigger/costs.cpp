#include "policies/trigger/costs.hpp"

#include <algorithm>

#include "policies/settings.hpp"

namespace evaclab {
namespace {

/// Assists make up for a late start, so the margins can be thin.
constexpr double kRunwayMargin = 1.4;
/// Starting earlier than this only makes cycles free less: what they see allocated stays live.
constexpr Percent kLongestRunway{60};
constexpr Percent kLeastRunway{10};

}  // namespace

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
               cycle_time_.upper_bound(1) * 1000, to_mebibytes(needed),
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
               to_mebibytes(old_.growth()), old_.crowding_cost() * 1000, marking * 1000);
}

Bytes CostTrigger::allocation_in(double seconds) const {
  return Bytes(1).scaled(std::max(rate_.upper_bound(1), rate_.recent()) * seconds * kRunwayMargin);
}

Bytes CostTrigger::runway(const HeapSnapshot& heap) const {
  const Bytes space = mutator_space_.value_or(heap.mutator_available);
  const Bytes longest = kLongestRunway.of(space);
  if (cycle_time_.empty()) return longest;
  // Cycles that include old are too rare to show in the average.
  const double seconds =
      std::max(cycle_time_.upper_bound(1), old_.is_due() ? old_.marking_cost() : 0);
  return std::min(longest, allocation_in(seconds) + kLeastRunway.of(space) +
                               heap.region_size.bytes() + largest_refused_ * 2);
}

}  // namespace evaclab
