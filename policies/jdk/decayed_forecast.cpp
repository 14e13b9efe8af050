#include <chrono>

#include "policies/jdk/forecast.hpp"

namespace evaclab::jdk {
namespace {

using namespace std::chrono_literals;

constexpr Tunable<double> kSpikeThreshold{
    "spike-threshold",
    1.8,
    -1e6,
    1e6,
    "Deviations above the mean rate from which a sample is a spike, until cycles have tuned them.",
    nullptr,
    {{0, 4}}};
constexpr Tunable<Duration> kSamplingPeriod{
    "sampling-period",
    100ms,
    1ns,
    kLongestTime,
    "The least time between two samples of the allocation rate, and from a cycle's start to one.",
    nullptr,
    {{1ms, 1s}}};
constexpr Tunable<Duration> kSamplingWindow{
    "sampling-window",
    10s,
    0s,
    kLongestTime,
    "The samples against which a spike is judged are as many as this has sampling periods.",
    nullptr,
    {{100ms, 20s}}};
constexpr Tunable<double> kDecay{
    "rate-weight", DecayedAverage::kUsualWeight, 0, 1,
    "The weight of the latest rate or cycle time in its mean, against all before it."};
constexpr double kStepOnFullCycle = 0.2;

/// JDK 25's. Cycles that follow each other within the sampling period yield no samples at all.
class DecayedForecast final : public Forecast {
 public:
  explicit DecayedForecast(const PolicySettings& settings)
      : period_(kSamplingPeriod.in(settings)),
        window_(static_cast<std::size_t>(
            std::max<Duration::rep>(kSamplingWindow.in(settings) / period_, 1))),
        rate_(DecayedAverage::seeded_by_first(kDecay.in(settings))),
        window_mean_(rate_),
        cycle_time_(rate_),
        margin_(kConfidence.in(settings)),
        spike_threshold_(kSpikeThreshold.in(settings)) {}

  void sample(const TriggerSnapshot& snapshot) override {
    spike_.reset();
    if (!since_) since_ = snapshot.now;
    if (snapshot.now - *since_ <= period_) return;
    const double rate =
        (snapshot.heap.allocated - allocated_).as_double() / to_seconds(snapshot.now - *since_);
    since_ = snapshot.now;
    allocated_ = snapshot.heap.allocated;
    rate_.add(rate);
    window_.add(rate);
    window_mean_.add(window_.mean());
    if (rate > 0 && window_.z_score(rate) > spike_threshold_.deviations()) spike_ = rate;
  }

  void observe(const CycleRecord& cycle, double surprise) override {
    if (cycle.kind == CycleKind::Full) {
      margin_.change_by(kStepOnFullCycle);
      spike_threshold_.change_by(-kStepOnFullCycle);
    }
    since_ = cycle.start;
    allocated_ = cycle.before.allocated;
    // Young's rules were not asked about a cycle that old started, so their last answer stands.
    if (cycle.trigger.kind != CycleKind::Old) rule_ = cycle.trigger.rule;
    if (!ran_concurrently(cycle)) return;
    cycle_time_.add(to_seconds(cycle.end - cycle.start));
    if (surprise == 0) return;
    if (rule_ == kRateRule) margin_.change_by(-surprise / kSurpriseParts);
    if (rule_ == kSpikeRule) spike_threshold_.change_by(surprise / kSurpriseParts);
  }

  std::vector<Demand> demands(Instant /*now*/) const override {
    const double seconds = cycle_time_.upper_bound(margin_.deviations());
    // The margin is that of the window's mean, which varies far less than the samples do.
    std::vector<Demand> all{
        {kRateRule, seconds, rate_.mean() + margin_.deviations() * window_mean_.deviation()}};
    if (spike_) all.push_back({kSpikeRule, seconds, *spike_});
    return all;
  }

 private:
  Duration period_;
  std::optional<Instant> since_;
  Bytes allocated_;
  SampleWindow window_;
  DecayedAverage rate_;
  DecayedAverage window_mean_;
  DecayedAverage cycle_time_;
  /// Only until the next poll.
  std::optional<double> spike_;
  std::string rule_;
  Margin margin_;
  Margin spike_threshold_;
};

}  // namespace

std::unique_ptr<Forecast> decayed_forecast(const PolicySettings& settings) {
  return std::make_unique<DecayedForecast>(settings);
}

std::vector<PolicyParameter> decayed_forecast_parameters(std::vector<PolicyParameter> shared) {
  return declare(std::move(shared), kConfidence, kSpikeThreshold, kSamplingPeriod, kSamplingWindow,
                 kDecay);
}

}  // namespace evaclab::jdk
