#include "harness/engines/measure/tally.hpp"

#include <algorithm>

namespace evaclab {

void Tally::add_pause(const PhaseEvent& pause) {
  pauses_.record(pause.end - pause.start);
  paused_ += pause.end - pause.start;
  longest_safepoint_ = std::max(longest_safepoint_, pause.time_to_safepoint);
}

void Tally::add_delay(const DelayEvent& delay) {
  const Duration length = delay.end - delay.start;
  if (delay.kind != DelayKind::Stall) {
    paced_ += length;
    return;
  }
  ++stalls_;
  stalled_ += length;
  longest_stall_ = std::max(longest_stall_, length);
}

void Tally::add_cycle(const CycleRecord& cycle) {
  failures_.add(cycle);
  cycles_[cycle.kind] += cycle.abandoned ? 0 : 1;
  degenerated_ += cycle.degenerated ? 1 : 0;
  budget_limited_ += cycle.limited_by_budget ? 1 : 0;
  failed_evacuations_ += cycle.failed_a_copy() ? 1 : 0;
  failed_promotions_ += cycle.budgets[Account::Promotion].failed_objects > 0 ? 1 : 0;
  if (has_own_failure(cycle)) ++causes_[cycle.failure->cause];
  const GenerationSnapshot& old = cycle.before.old;
  futile_.add(cycle.trigger.rule == "mixed-backlog" && cycle.kind == CycleKind::Young,
              old.free_regions.is_zero() ? std::optional(FutileMixedCycles::Tails{old.available})
                                         : std::nullopt);

  evacuated_ += cycle.evacuated();
  promoted_ += cycle.promoted();
  loaned_ += cycle.loan;
  for (const Balance& budget : cycle.budgets.values) {
    wasted_ += budget.wasted;
    stranded_ += budget.stranded;
  }
  if (cycle.tenuring_threshold) {
    threshold_sum_ += *cycle.tenuring_threshold;
    ++thresholds_;
  }
  if (cycle.kind == CycleKind::Full || cycle.abandoned) return;
  marked_objects_ += cycle.marked_objects;
  for (const Phase phase : all_of<Phase>()) {
    if (traits_of(phase).group == PhaseGroup::Marking) marking_cpu_ += cycle.phase_cpu[phase];
  }
}

bool Tally::has_cycles() const {
  return std::ranges::any_of(cycles_.values, [](std::uint64_t count) { return count > 0; });
}

Metrics Tally::metrics() const {
  using namespace metric;
  Metrics metrics;
  metrics.set(kPauseCount, pauses_.count());
  metrics.set(kPauseTotal, paused_);
  metrics.set_percentiles(Sampled::Pauses, pauses_);
  if (pauses_.count() > 0) {
    metrics.set(kPauseMax, pauses_.max());
    metrics.set(kSafepointMax, longest_safepoint_);
  }
  metrics.set(kStallTotal, stalled_);
  if (stalls_ > 0) metrics.set(kStallMax, longest_stall_);
  metrics.set(kPacingTotal, paced_);
  for (const CycleKind kind : all_of<CycleKind>()) metrics.set(cycles_of(kind), cycles_[kind]);
  metrics.set(kDegeneratedCycles, degenerated_);
  metrics.set(kBudgetLimitedCycles, budget_limited_);
  metrics.set(kAllocationFailures, stalls_);
  metrics.set(kEvacuationFailures, failed_evacuations_);
  metrics.set(kPromotionFailures, failed_promotions_);
  metrics.set(kEvacuated, evacuated_);
  metrics.set(kPromoted, promoted_);
  metrics.set(kLabWaste, wasted_);
  metrics.set(kStranded, stranded_);
  metrics.set(kLoaned, loaned_);
  if (thresholds_ > 0)
    metrics.set(kTenuringMean, threshold_sum_.as_double() / static_cast<double>(thresholds_));
  if (marking_cpu_ > Duration::zero())
    metrics.set(kMarkingSpeed, static_cast<double>(marked_objects_) / to_seconds(marking_cpu_));
  return metrics;
}

}  // namespace evaclab
