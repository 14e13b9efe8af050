#pragma once

#include <memory>
#include <string_view>

#include "policies/jdk/release.hpp"

namespace evaclab::jdk {

inline constexpr std::string_view kRateRule = "allocation-rate";
inline constexpr std::string_view kSpikeRule = "allocation-spike";

/// In standard deviations. Whatever it starts with, the first change brings it into its range.
class Margin {
 public:
  explicit Margin(double first) : deviations_(first) {}

  double deviations() const { return deviations_; }
  void change_by(double step) { deviations_ = std::clamp(deviations_ + step, kNarrowest, kWidest); }

 private:
  static constexpr double kNarrowest = 0.319;
  static constexpr double kWidest = 3.291;

  double deviations_;
};

inline constexpr Tunable<double> kConfidence{
    "confidence",
    1.8,
    -1e6,
    1e6,
    "Deviations added to the rate and to the cycle time, until cycles have tuned them.",
    nullptr,
    {{0, 4}}};

/// How long the next cycle will take, and how fast mutators will allocate meanwhile.
class Forecast {
 public:
  struct Demand {
    std::string_view rule;
    double seconds = 0;
    /// Bytes a second, on average over those seconds.
    double rate = 0;
  };

  virtual ~Forecast() = default;

  virtual void sample(const TriggerSnapshot& snapshot) = 0;
  /// A cycle of the kind that it is about. `surprise` is the standard score of the free space that
  /// a concurrent one left, or zero if that is no more than chance.
  virtual void observe(const CycleRecord& cycle, double surprise) = 0;
  /// By each rule that applies now, in the order in which they are tried.
  virtual std::vector<Demand> demands(Instant now) const = 0;
};

std::unique_ptr<Forecast> decayed_forecast(const PolicySettings& settings);
std::vector<PolicyParameter> decayed_forecast_parameters(std::vector<PolicyParameter> shared);

std::unique_ptr<Forecast> fitted_forecast(const PolicySettings& settings);
std::vector<PolicyParameter> fitted_forecast_parameters(std::vector<PolicyParameter> shared);

/// A surprise moves a margin by one part in this many of its score.
inline constexpr double kSurpriseParts = 100;

}  // namespace evaclab::jdk
