#include "policies/tenuring/cost.hpp"

#include <algorithm>

#include "policies/tenuring/mortality.hpp"

namespace evaclab {
namespace {

/// Censuses for which a survival rate is believed after it was last measured.
constexpr std::uint64_t kMemory = 64;

}  // namespace

CostTenuring::CostTenuring(const PolicySettings& settings)
    : youngest_(settings.min_tenuring_age),
      oldest_(std::min(settings.max_tenuring_age, kOldestAge)) {}

void CostTenuring::observe(const CycleRecord& cycle) {
  if (cycle.abandoned) return;
  if (cycle.census && cycle.tenuring_threshold) {
    learn_survival(*cycle.census);
    threshold_ = *cycle.tenuring_threshold;
  }
  if (is_young_or_mixed(cycle.kind)) learn_costs(cycle);
  if (marked_old(cycle)) learn_from_old(cycle);
  promoted_ += cycle.promoted();
  // A full cycle tenures whatever the age, so the next census cannot be compared with the last.
  if (cycle.kind == CycleKind::Full) threshold_ = Age();
}

/// Cohorts beyond the threshold shrink by promotion as well as by death, so they teach nothing.
void CostTenuring::learn_survival(const Census& census) {
  ++censuses_;
  for (Age age{1}; age <= std::min(threshold_, kOldestAge); age += Age(1)) {
    const Words before = census_[age - Age(1)];
    if (before <= kNegligibleCohort) continue;
    Survival& survival = survival_[age.count()];
    survival.rate.add(std::min(1.0, census[age] / before));
    survival.measured_in = censuses_;
  }
  census_ = census;
}

void CostTenuring::learn_costs(const CycleRecord& cycle) {
  const Bytes marked = cycle.marked[Generation::Young];
  if (cycle.kind == CycleKind::Young && marked >= kMeasurable) {
    const Duration tracing = cycle.phase_cpu[Phase::Mark] + cycle.phase_cpu[Phase::UpdateRefs];
    trace_cost_.add(to_seconds(tracing) / marked.as_double());
    copied_share_.add(cycle.evacuated() / marked);
  }
  if (cycle.evacuated() >= kMeasurable) {
    copy_cost_.add(to_seconds(cycle.phase_cpu[Phase::Evacuate]) / cycle.evacuated().as_double());
  }
}

void CostTenuring::learn_from_old(const CycleRecord& cycle) {
  const Bytes live = cycle.marked[Generation::Old];
  const Bytes marked = live + cycle.marked[Generation::Young];
  if (marked >= kMeasurable)
    old_mark_cost_.add(to_seconds(cycle.phase_cpu[Phase::Mark]) / marked.as_double());
  // What the first marking finds is the program's start-up, which says little about the rest.
  if (!old_live_.is_zero() && promoted_ >= kMeasurable) {
    later_deaths_.add(std::min(1.0, (old_live_ + promoted_).minus_or_zero(live) / promoted_));
  }
  old_live_ = live;
  promoted_ = Bytes();
}

/// An age that has not been seen lately is presumed fatal. That makes the rule try it, but only
/// when even so much would pay.
double CostTenuring::survival_to(Age age) const {
  const Survival& survival = survival_[age.count()];
  return censuses_ - survival.measured_in <= kMemory ? survival.rate.mean() : 0;
}

double CostTenuring::keeping_cost() const {
  return trace_cost_.mean() + copied_share_.mean() * copy_cost_.mean();
}

/// Old is traced once for each third of the free space that promotions fill. That garbage also
/// makes young cycles more frequent, which at the best interval costs as much again.
double CostTenuring::promotion_cost(const HeapSnapshot& heap) const {
  const Bytes live = old_live_.is_zero() ? heap.old.used : old_live_;
  const Bytes free = heap.capacity().minus_or_zero(live) + heap.region_size.bytes();
  const double per_live_byte =
      old_mark_cost_.empty() ? trace_cost_.mean() : old_mark_cost_.mean() * kOldWorkToMarking;
  const double tracing = 2 * per_live_byte * (live / (free / 3));
  const double compaction = copy_cost_.mean() * (live / free);
  return (later_deaths_.empty() ? 1 : later_deaths_.mean()) * (tracing + compaction);
}

Age CostTenuring::threshold(const TenuringSnapshot& snapshot) const {
  const double keeping = keeping_cost();
  const double promoting = promotion_cost(snapshot.heap);
  Age best = youngest_;
  double least = promoting;
  double surviving = 1;
  double kept = 0;
  for (Age age = youngest_ + Age(1); age <= oldest_; age += Age(1)) {
    kept += surviving * keeping;
    surviving *= survival_to(age);
    if (const double cost = kept + surviving * promoting; cost < least) {
      best = age;
      least = cost;
    }
  }
  return best;
}

}  // namespace evaclab
