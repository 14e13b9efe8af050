#include "policies/trigger/adaptive.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "policies/tunable.hpp"

namespace evaclab {
namespace {

/// In standard deviations: the 25% and 99.9% confidence intervals.
constexpr double kNarrowest = 0.319;
constexpr double kWidest = 3.291;

constexpr Tunable<unsigned> kLearningCycles{
    "learning-cycles", 5, 0, 100,
    "Concurrent cycles that start early, to measure how long one takes."};
constexpr Tunable<Percent> kFreeWhileLearning{
    "learning-free",
    {70},
    {0},
    {100},
    "Those start when less than this percentage of young is free."};
constexpr Tunable<Percent> kSpikeAllowance{
    "spike-allowance",
    {5},
    {0},
    {100},
    "Percent of young that is set aside for allocation that no forecast saw coming."};
constexpr Tunable<double> kFirstMargin{
    "confidence", 1.8, kNarrowest, kWidest,
    "Deviations added to the rate and to the cycle time, until cycles have tuned them."};
constexpr Tunable<double> kFirstSpikeThreshold{
    "spike-threshold", 1.8, kNarrowest, kWidest,
    "Deviations above the mean rate from which the recent one is a spike, until cycles have tuned "
    "them."};
constexpr Tunable<double> kLatePenalty{
    "late-penalty", 10, 0, 50,
    "Percent of young that is set aside after a late trigger; twice that if the cycle was full."};

// Shenandoah's feedback: a failure moves the margins at once, and many successes move them back.
constexpr double kMarginStepOnFailure = 0.1;
constexpr double kFullCycleSeverity = 2;
constexpr double kPenaltyForgivenOnSuccess = 1;
/// The free space after a cycle is judged against this many before it.
constexpr std::size_t kCyclesRemembered = 10;
/// Fewer deviations than this are chance. Of more, one part in `kSurpriseDivisor` is acted on.
constexpr double kLeastSurprise = 0.5;
constexpr double kSurpriseDivisor = 100;

constexpr std::string_view kRateRule = "allocation-rate";
constexpr std::string_view kSpikeRule = "allocation-spike";

}  // namespace

Verdict low_on_space(const HeapSnapshot& heap, Percent threshold, std::string_view rule) {
  const Bytes least = threshold.of(young_capacity(heap));
  if (heap.mutator_available >= least) return {};
  return start(CycleKind::Young, rule, "{:.1f} MiB free is below {:.1f} MiB",
               to_mebibytes(heap.mutator_available), to_mebibytes(least));
}

std::vector<PolicyParameter> AdaptiveTrigger::parameters(std::vector<PolicyParameter> shared) {
  return AllocationRate::parameters(declare(std::move(shared), kLearningCycles, kFreeWhileLearning,
                                            kSpikeAllowance, kFirstMargin, kFirstSpikeThreshold,
                                            kLatePenalty));
}

AdaptiveTrigger::AdaptiveTrigger(const PolicySettings& settings)
    : settings_(settings),
      rate_(settings),
      free_at_end_(kCyclesRemembered),
      margin_(kFirstMargin.in(settings)),
      spike_threshold_(kFirstSpikeThreshold.in(settings)) {}

Verdict AdaptiveTrigger::decide(const TriggerSnapshot& snapshot) const {
  const HeapSnapshot& heap = snapshot.heap;
  if (Verdict verdict = low_on_space(heap, settings_.min_free_threshold, "min-free"))
    return verdict;
  // The other rules are forecasts, and the latest cycle has already seen all that there is.
  if (heap.allocated == allocated_at_start_) return {};
  if (concurrent_cycles_ < kLearningCycles.in(settings_)) {
    if (Verdict verdict = low_on_space(heap, kFreeWhileLearning.in(settings_), "learning"))
      return verdict;
  }

  const Bytes capacity = young_capacity(heap);
  const Bytes headroom = heap.mutator_available.minus_or_zero(
      kSpikeAllowance.in(settings_).of(capacity) + penalty_.of(capacity));
  const double seconds = cycle_time_.upper_bound(margin_);
  const auto outrun_at = [&](double rate, std::string_view rule) -> Verdict {
    if (seconds * rate <= headroom.as_double()) return {};
    return start(CycleKind::Young, rule, "a {:.1f} ms cycle at {:.0f} MiB/s needs over {:.1f} MiB",
                 to_milliseconds(seconds), rate / (1_MiB).as_double(), to_mebibytes(headroom));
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
  const double severity = cycle.kind == CycleKind::Full ? kFullCycleSeverity : 1;
  adjust(kMarginStepOnFailure * severity, -kMarginStepOnFailure * severity,
         late ? kLatePenalty.in(settings_)*severity : 0);
}

void AdaptiveTrigger::learn_from_success(const CycleRecord& cycle) {
  ++concurrent_cycles_;
  cycle_time_.add(to_seconds(cycle.end - cycle.start));
  const double free = cycle.after.young.available.as_double();
  const double surprise = free_at_end_.z_score(free);
  free_at_end_.add(free);
  const double step = std::abs(surprise) > kLeastSurprise ? surprise / kSurpriseDivisor : 0;
  const std::string& rule = cycle.trigger.rule;
  adjust(rule == kRateRule ? -step : 0, rule == kSpikeRule ? step : 0, -kPenaltyForgivenOnSuccess);
}

void AdaptiveTrigger::adjust(double margin, double spike_threshold, double penalty) {
  margin_ = std::clamp(margin_ + margin, kNarrowest, kWidest);
  spike_threshold_ = std::clamp(spike_threshold_ + spike_threshold, kNarrowest, kWidest);
  penalty_.value = std::clamp(penalty_.value + penalty, 0.0, 100.0);
}

}  // namespace evaclab
