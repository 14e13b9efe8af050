#include "harness/statistics/metric_choice.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <vector>

#include "harness/statistics/effect.hpp"
#include "heap/base/random.hpp"

namespace evaclab {
namespace {

constexpr int kExperiments = 4000;
constexpr std::size_t kPairs = 10;

/// Failed copies, the degenerated cycles that they and other causes bring, and the CPU of those.
std::array<double, 3> draw_run(Random& random, double chance) {
  const auto burst = [&] {
    return random.chance(chance) ? static_cast<double>(random.between(1, 9)) : 0;
  };
  const double failures = burst();
  const double degenerated = failures + burst();
  return {failures, degenerated, 10 + degenerated + 5 * random.fraction()};
}

/// The chances put the first and the second metric at the edge of being chosen.
class ChoiceCalibration : public testing::TestWithParam<double> {};

TEST_P(ChoiceCalibration, ChoosingBlindlyAddsNoFalseAlarms) {
  Random random(1);
  int alarms = 0;
  std::array<int, 3> choices{};
  for (int i = 0; i < kExperiments; ++i) {
    std::array<std::vector<Pair>, 3> pairs;
    std::array<Events, 3> events;
    for (std::size_t seed = 0; seed < kPairs; ++seed) {
      const auto baseline = draw_run(random, GetParam());
      const auto arm = draw_run(random, GetParam());
      for (std::size_t metric = 0; metric < pairs.size(); ++metric) {
        pairs[metric].push_back({baseline[metric], arm[metric]});
        ++events[metric].seeds;
        if (baseline[metric] + arm[metric] > 0) ++events[metric].eventful;
      }
    }
    const std::size_t chosen = first_with_enough_events(events, 1);
    ++choices[chosen];
    const Scale scale = chosen == 2 ? Scale::Ratio : Scale::Difference;
    if (measure_effect(pairs[chosen], scale).p <= kSignificance) ++alarms;
  }
  const double rate = static_cast<double>(alarms) / kExperiments;
  RecordProperty("error-rate", std::to_string(rate));
  EXPECT_LE(rate, 0.05 + 3 * std::sqrt(0.05 * 0.95 / kExperiments));
  for (const int times : choices) EXPECT_GT(times, 0);
}

INSTANTIATE_TEST_SUITE_P(Calibration, ChoiceCalibration, testing::Values(0.12, 0.2, 0.33));

TEST(MetricChoice, MoreArmsNeedMoreEventsAndFewSeedsNeedOneInEach) {
  const std::array<Events, 3> events = {{{10, 6}, {10, 7}, {10, 0}}};
  EXPECT_EQ(first_with_enough_events(events, 1), 0);
  EXPECT_EQ(first_with_enough_events(events, 2), 1);
  EXPECT_EQ(first_with_enough_events(events, 4), 2);
  EXPECT_EQ(first_with_enough_events(std::array<Events, 3>{{{3, 2}, {3, 3}, {3, 3}}}, 1), 1);
}

}  // namespace
}  // namespace evaclab
