#include <chrono>
#include <deque>
#include <ranges>

#include "policies/jdk/forecast.hpp"

namespace evaclab::jdk {
namespace {

constexpr unsigned kMostSamples = 10'000;
constexpr Tunable<unsigned> kLongWindow{
    "rate-window", 100,       1, kMostSamples, "Samples of the allocation rate in its usual level.",
    nullptr,       {{1, 200}}};
constexpr Tunable<unsigned> kRecentWindow{"recent-rate-window",
                                          20,
                                          1,
                                          kMostSamples,
                                          "Samples in which a rising rate is looked for.",
                                          nullptr,
                                          {{1, 200}}};
constexpr Tunable<unsigned> kMomentaryWindow{"momentary-rate-window",
                                             6,
                                             1,
                                             kMostSamples,
                                             "Samples in the rate of the moment.",
                                             nullptr,
                                             {{1, 200}}};
constexpr Tunable<Bytes> kLeastStep{
    "least-sampled", 1_MiB, 1_KiB, 1_GiB,
    "Mutators allocate at least this much between two samples, unless 100 ms pass."};
/// And at most this many times as much.
constexpr unsigned kStepRange = 1024;
constexpr std::size_t kCyclesFitted = 15;
/// A sample is taken whenever mutators have used one part in this many of what a cycle left free.
constexpr unsigned kSamplesInFreeSpace = 128;
constexpr Duration kLongestSample = std::chrono::milliseconds(100);

struct Point {
  double time = 0;
  double value = 0;
  double weight = 1;
};

/// Weighted least squares through the latest points of a series.
struct Line {
  Line(const std::deque<Point>& series, std::size_t latest) {
    const auto points = series | std::views::reverse | std::views::take(latest);
    double weights = 0;
    for (const Point& point : points) {
      weights += point.weight;
      middle += (point.time - middle) * point.weight / weights;
      mean += (point.value - mean) * point.weight / weights;
    }
    double spread = 0;
    double covariance = 0;
    for (const Point& point : points) {
      const double share = point.weight / weights;
      spread += share * (point.time - middle) * (point.time - middle);
      covariance += share * (point.time - middle) * (point.value - mean);
      variance += share * (point.value - mean) * (point.value - mean);
    }
    slope = spread > 0 ? covariance / spread : 0;
    residual = std::sqrt(std::max(variance - slope * covariance, 0.0));
  }

  double at(double time) const { return mean + slope * (time - middle); }

  double middle = 0;
  double mean = 0;
  double variance = 0;
  double slope = 0;
  double residual = 0;
};

void push(std::deque<Point>& series, Point point, std::size_t most) {
  series.push_back(point);
  if (series.size() > most) series.pop_front();
}

/// JDK 27's, which follows the trends of the cycle time and of the rate.
class FittedForecast final : public Forecast {
 public:
  explicit FittedForecast(const PolicySettings& settings)
      : long_window_(kLongWindow.in(settings)),
        recent_window_(kRecentWindow.in(settings)),
        momentary_window_(kMomentaryWindow.in(settings)),
        least_step_(never_zero(kLeastStep.in(settings))),
        margin_(kConfidence.in(settings)) {}

  // Mutators take the JVM's samples, during cycles too. Here a poll makes up those that it missed.
  void sample(const TriggerSnapshot& snapshot) override {
    if (!since_) {
      origin_ = *(since_ = snapshot.now);
      set_step(snapshot.heap);
    }
    const Bytes allocated = snapshot.heap.allocated - allocated_;
    const Duration elapsed = snapshot.now - *since_;
    if (elapsed <= Duration() || (allocated < step_ && elapsed < kLongestSample)) return;
    const std::size_t kept = std::max({long_window_, recent_window_, momentary_window_});
    const std::size_t count = std::max<std::size_t>(allocated.count() / step_.count(), 1);
    const double length = to_seconds(elapsed) / static_cast<double>(count);
    const double rate = allocated.as_double() / to_seconds(elapsed);
    for (std::size_t later = std::min(count, kept); later-- > 0;) {
      push(rates_, {seconds_at(snapshot.now) - length * static_cast<double>(later), rate, length},
           kept);
    }
    since_ = snapshot.now;
    allocated_ = snapshot.heap.allocated;
  }

  void observe(const CycleRecord& cycle, double surprise) override {
    set_step(cycle.after);
    const double seconds = to_seconds(cycle.end - cycle.start);
    if (ran_concurrently(cycle) || (cycle.degenerated && seconds > cycle_seconds(cycle.end))) {
      push(cycles_, {seconds_at(cycle.start), seconds}, kCyclesFitted);
    }
    if (surprise != 0 && (cycle.trigger.rule == kRateRule || cycle.trigger.rule == kSpikeRule)) {
      margin_.change_by(-surprise / kSurpriseParts);
    }
  }

  std::vector<Demand> demands(Instant now) const override {
    if (rates_.empty()) return {};
    const double seconds = cycle_seconds(now);
    const Line usual(rates_, long_window_);
    const Line recent(rates_, recent_window_);
    const double surge = recent.mean <= usual.mean
                             ? Line(rates_, momentary_window_).mean
                             : recent.at(rates_.back().time) + recent.slope * seconds / 2;
    return {{kSpikeRule, seconds, surge},
            {kRateRule, seconds, usual.mean + margin_.deviations() * std::sqrt(usual.variance)}};
  }

 private:
  double seconds_at(Instant time) const { return to_seconds(time - origin_); }
  void set_step(const HeapSnapshot& heap) {
    step_ = std::clamp(heap.mutator_available / kSamplesInFreeSpace, least_step_,
                       least_step_ * kStepRange);
  }

  double cycle_seconds(Instant now) const {
    const Line trend(cycles_, kCyclesFitted);
    const double next = trend.at(seconds_at(now));
    return next > 0 ? next + margin_.deviations() * trend.residual
                    : trend.mean + margin_.deviations() * std::sqrt(trend.variance);
  }

  std::size_t long_window_;
  std::size_t recent_window_;
  std::size_t momentary_window_;
  Bytes least_step_;
  Margin margin_;
  Instant origin_;
  std::optional<Instant> since_;
  Bytes allocated_;
  Bytes step_;
  std::deque<Point> rates_;
  std::deque<Point> cycles_;
};

}  // namespace

std::unique_ptr<Forecast> fitted_forecast(const PolicySettings& settings) {
  return std::make_unique<FittedForecast>(settings);
}

std::vector<PolicyParameter> fitted_forecast_parameters(std::vector<PolicyParameter> shared) {
  return declare(std::move(shared), kConfidence, kLongWindow, kRecentWindow, kMomentaryWindow,
                 kLeastStep);
}

}  // namespace evaclab::jdk
