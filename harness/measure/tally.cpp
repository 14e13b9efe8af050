#include "harness/measure/tally.hpp"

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
  for (const Phase phase : {Phase::InitMark, Phase::Roots, Phase::Mark, Phase::FinalMark}) {
    marking_cpu_ += cycle.phase_cpu[phase];
  }
}

bool Tally::has_cycles() const {
  return std::ranges::any_of(cycles_.values, [](std::uint64_t count) { return count > 0; });
}

Metrics Tally::metrics() const {
  Metrics metrics = {
      {"pause.count", pauses_.count()},           {"pause.total", to_seconds(paused_)},
      {"stall.total", to_seconds(stalled_)},      {"pacing.total", to_seconds(paced_)},
      {"cycles.degenerated", degenerated_},       {"cycles.budget-limited", budget_limited_},
      {"failures.allocation", stalls_},           {"failures.evacuation", failed_evacuations_},
      {"failures.promotion", failed_promotions_}, {"bytes.evacuated", evacuated_.count()},
      {"bytes.promoted", promoted_.count()},      {"bytes.lab-waste", wasted_.count()},
      {"bytes.stranded", stranded_.count()},      {"bytes.loaned", loaned_.count()},
  };
  if (pauses_.count() > 0) {
    metrics.insert({{"pause.p50", to_seconds(pauses_.percentile(50))},
                    {"pause.p99", to_seconds(pauses_.percentile(99))},
                    {"pause.p99.9", to_seconds(pauses_.percentile(99.9))},
                    {"pause.max", to_seconds(pauses_.max())},
                    {"safepoint.max", to_seconds(longest_safepoint_)}});
  }
  if (stalls_ > 0) metrics["stall.max"] = to_seconds(longest_stall_);
  for (const CycleKind kind : all_of<CycleKind>()) {
    metrics.emplace("cycles." + std::string(name_of(kind)), cycles_[kind]);
  }
  if (thresholds_ > 0) {
    metrics["tenuring.mean"] = threshold_sum_.as_double() / static_cast<double>(thresholds_);
  }
  if (marking_cpu_ > Duration::zero()) {
    metrics["mark.objects-per-second"] =
        static_cast<double>(marked_objects_) / to_seconds(marking_cpu_);
  }
  return metrics;
}

}  // namespace evaclab
