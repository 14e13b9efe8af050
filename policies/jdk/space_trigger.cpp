#include "policies/jdk/space_trigger.hpp"

#include <algorithm>

namespace evaclab::jdk {
namespace {

constexpr Tunable<unsigned> kLearningCycles{
    "learning-cycles", 5, 0, 100,
    "Concurrent cycles that start early, to measure how long one takes."};
constexpr Tunable<Percent> kFreeWhileLearning{
    "learning-free", {70}, {0}, {100}, "Those start when less than this percentage is free."};
constexpr Tunable<Percent> kSpikeAllowance{
    "spike-allowance",
    {5},
    {0},
    {100},
    "Percent of the capacity that is set aside for allocation that no forecast saw coming."};

/// The free space after a cycle is judged against this many before it.
constexpr std::size_t kCyclesRemembered = 10;
/// Fewer deviations than this are chance.
constexpr double kLeastSurprise = 0.5;
/// After no more polls than this without a cycle, the trigger could not have been earlier.
constexpr std::uint64_t kBlamelessPolls = 16;
constexpr double kDegeneratedPenalty = 10;
constexpr double kFullPenalty = 20;

}  // namespace

std::vector<PolicyParameter> SpaceTrigger::parameters(Release release,
                                                      std::vector<PolicyParameter> shared) {
  shared = declare(std::move(shared), kLearningCycles, kFreeWhileLearning, kSpikeAllowance);
  return release == Release::Jdk25
             ? decayed_forecast_parameters(declare(std::move(shared), kMaxYoung))
             : fitted_forecast_parameters(std::move(shared));
}

SpaceTrigger::SpaceTrigger(const PolicyContext& context, Release release, CycleKind kind)
    : settings_(context.settings),
      release_(release),
      kind_(kind),
      generational_(context.heap.mode == Mode::Generational),
      forecast_(release == Release::Jdk25 ? decayed_forecast(settings_)
                                          : fitted_forecast(settings_)),
      free_at_end_(kCyclesRemembered) {}

void SpaceTrigger::sample(const TriggerSnapshot& snapshot) {
  latest_end_ = latest_end_.value_or(snapshot.now);
  ++polls_;
  forecast_->sample(snapshot);
}

void SpaceTrigger::observe(const CycleRecord& cycle) {
  const bool is_young = is_young_or_mixed(cycle.kind);
  if (cycle.abandoned || cycle.kind == CycleKind::Old || is_young != (kind_ == CycleKind::Young))
    return;
  // A full cycle that follows a degenerated one in its pause is judged by the same polls.
  if (cycle.trigger.rule != "upgrade") was_late_ = polls_ > kBlamelessPolls;
  polls_ = 0;
  double surprise = 0;
  if (ran_concurrently(cycle)) {
    ++concurrent_cycles_;
    const double free = free_in(cycle.after).as_double();
    surprise = free_at_end_.z_score(free);
    free_at_end_.add(free);
    penalty_.value = std::max(penalty_.value - 1, 0.0);
  } else if (cycle.kind == CycleKind::Full) {
    penalise(kFullPenalty);
  } else if (release_ == Release::Jdk27 && (is_young || !generational_)) {
    penalise(kDegeneratedPenalty);
  }
  if (release_ == Release::Jdk25 && !generational_ && cycle.trigger.rule == "explicit") {
    concurrent_cycles_ = 0;
  }
  forecast_->observe(cycle, std::abs(surprise) > kLeastSurprise ? surprise : 0);
  latest_end_ = cycle.end;
}

Verdict SpaceTrigger::decide(const TriggerSnapshot& snapshot) const {
  const HeapSnapshot& heap = snapshot.heap;
  const Bytes free = free_in(heap);
  const Bytes capacity = nominal_capacity(heap);
  const auto below = [&](Bytes least, std::string_view rule) {
    return free >= least ? Verdict()
                         : start(kind_, rule, "{:.1f} MiB free is below {:.1f} MiB",
                                 to_mebibytes(free), to_mebibytes(least));
  };
  const bool of_young = release_ == Release::Jdk25 && kind_ == CycleKind::Young;
  const Bytes min_free =
      settings_.min_free_threshold.of(of_young ? young_capacity(heap) : capacity);
  if (Verdict verdict = below(min_free, "min-free")) return verdict;
  if (concurrent_cycles_ < kLearningCycles.in(settings_)) {
    if (Verdict verdict = below(kFreeWhileLearning.in(settings_).of(capacity), "learning"))
      return verdict;
  }

  const Bytes headroom = free.minus_or_zero(set_aside().of(capacity));
  for (const auto& [rule, seconds, rate] : forecast_->demands(snapshot.now)) {
    if (seconds <= 0 || seconds * rate <= headroom.as_double()) continue;
    return start(kind_, rule, "a {:.1f} ms cycle at {:.0f} MiB/s needs over {:.1f} MiB",
                 to_milliseconds(seconds), rate / (1_MiB).as_double(), to_mebibytes(headroom));
  }
  const Duration interval = settings_.guaranteed_interval_in_force();
  const Duration idle = snapshot.now - latest_end_.value_or(snapshot.now);
  if (interval == Duration() || idle <= interval) return {};
  return start(kind_, "guaranteed-interval", "no cycle for {:.3f} s", to_seconds(idle));
}

Bytes SpaceTrigger::runway(const TriggerSnapshot& snapshot) const {
  const Bytes capacity = young_capacity(snapshot.heap);
  double needed = 0;
  for (const Forecast::Demand& demand : forecast_->demands(snapshot.now)) {
    needed = std::max(needed, std::min(demand.seconds * demand.rate, capacity.as_double()));
  }
  return snapshot.heap.young.available.minus_or_zero(
      std::max(settings_.min_free_threshold.of(capacity),
               Bytes(1).scaled(needed) + set_aside().of(capacity)));
}

Bytes SpaceTrigger::nominal_capacity(const HeapSnapshot& heap) const {
  const bool bounded = release_ == Release::Jdk25 && kind_ == CycleKind::Young;
  return bounded ? kMaxYoung.in(settings_).of(heap.capacity()) : heap.capacity();
}

Bytes SpaceTrigger::free_in(const HeapSnapshot& heap) const {
  return std::min(heap.mutator_available, nominal_capacity(heap).minus_or_zero(heap.young.used));
}

Percent SpaceTrigger::set_aside() const {
  return {kSpikeAllowance.in(settings_).value + penalty_.value};
}

void SpaceTrigger::penalise(double points) {
  if (was_late_) penalty_.value = std::min(penalty_.value + points, 100.0);
}

}  // namespace evaclab::jdk
