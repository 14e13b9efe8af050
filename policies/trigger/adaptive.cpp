#include "policies/trigger/adaptive.hpp"

#include <algorithm>
#include <cmath>

namespace evaclab {
namespace {

constexpr unsigned kLearningCycles = 5;
constexpr Percent kFreeWhileLearning{70};
constexpr Percent kSpikeAllowance{5};
/// The 25% and 99.9% confidence intervals.
constexpr double kNarrowest = 0.319;
constexpr double kWidest = 3.291;

constexpr std::string_view kRateRule = "allocation-rate";
constexpr std::string_view kSpikeRule = "allocation-spike";

}  // namespace

Verdict low_on_space(const HeapSnapshot& heap, Percent threshold, std::string_view rule) {
  const Bytes least = threshold.of(young_capacity(heap));
  if (heap.mutator_available >= least) return {};
  return start(CycleKind::Young, rule, "{:.1f} MiB free is below {:.1f} MiB",
               to_mebibytes(heap.mutator_available), to_mebibytes(least));
}

Verdict AdaptiveTrigger::decide(const TriggerSnapshot& snapshot) const {
  const HeapSnapshot& heap = snapshot.heap;
  if (Verdict verdict = low_on_space(heap, min_free_, "min-free")) return verdict;
  // The other rules are forecasts, and the latest cycle has already seen all that there is.
  if (heap.allocated == allocated_at_start_) return {};
  if (concurrent_cycles_ < kLearningCycles) {
    if (Verdict verdict = low_on_space(heap, kFreeWhileLearning, "learning")) return verdict;
  }

  const Bytes capacity = young_capacity(heap);
  const Bytes headroom =
      heap.mutator_available.minus_or_zero(kSpikeAllowance.of(capacity) + penalty_.of(capacity));
  const double seconds = cycle_time_.upper_bound(margin_);
  const auto outrun_at = [&](double rate, std::string_view rule) -> Verdict {
    if (seconds * rate <= headroom.as_double()) return {};
    return start(CycleKind::Young, rule, "a {:.1f} ms cycle at {:.0f} MiB/s needs over {:.1f} MiB",
                 seconds * 1000, rate / (1_MiB).as_double(), to_mebibytes(headroom));
  };
  if (Verdict verdict = outrun_at(rate_.upper_bound(margin_), kRateRule)) return verdict;
  return rate_.is_spike(spike_threshold_) ? outrun_at(rate_.recent(), kSpikeRule) : Verdict();
}

void AdaptiveTrigger::observe(const CycleRecord& cycle) {
  if (cycle.kind == CycleKind::Old || cycle.abandoned) return;
  allocated_at_start_ = cycle.before.allocated;
  if (ran_concurrently(cycle)) {
    learn_from_success(cycle);
    return;
  }
  // Starting earlier helps only if there was time to spare and memory ran out.
  const bool late = cycle.failure && cycle.failure->cause == FailureCause::LateTrigger;
  const double severity = cycle.kind == CycleKind::Full ? 2 : 1;
  adjust(0.1 * severity, -0.1 * severity, late ? 10 * severity : 0);
}

void AdaptiveTrigger::learn_from_success(const CycleRecord& cycle) {
  ++concurrent_cycles_;
  cycle_time_.add(to_seconds(cycle.end - cycle.start));
  const double free = cycle.after.young.available.as_double();
  const double surprise = free_at_end_.z_score(free);
  free_at_end_.add(free);
  const double step = std::abs(surprise) > 0.5 ? surprise / 100 : 0;
  const std::string& rule = cycle.trigger.rule;
  adjust(rule == kRateRule ? -step : 0, rule == kSpikeRule ? step : 0, -1);
}

void AdaptiveTrigger::adjust(double margin, double spike_threshold, double penalty) {
  margin_ = std::clamp(margin_ + margin, kNarrowest, kWidest);
  spike_threshold_ = std::clamp(spike_threshold_ + spike_threshold, kNarrowest, kWidest);
  penalty_.value = std::clamp(penalty_.value + penalty, 0.0, 100.0);
}

}  // namespace evaclab
