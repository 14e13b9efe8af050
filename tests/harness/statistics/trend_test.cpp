#include "harness/statistics/trend.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "heap/base/random.hpp"

namespace evaclab {
namespace {

constexpr DriftTolerance kTenPercent{.share = 0.1, .amount = 1};

/// `level` maps the share of the run that has passed to a value.
bool series_drifts(int samples, auto level) {
  std::vector<TrendPoint> series;
  for (int i = 0; i < samples; ++i) {
    const double time = static_cast<double>(i) / samples;
    series.push_back({time, level(time)});
  }
  return drifts(floors_of(series), kTenPercent);
}

TEST(Trend, FindsALeakAtAnyNumberOfSamples) {
  for (const int samples : {5, 6, 13, 256}) {
    EXPECT_TRUE(series_drifts(samples, [](double time) { return 100 + 50 * time; })) << samples;
  }
}

TEST(Trend, FindsALeakUnderSpikes) {
  Random random(1);
  EXPECT_TRUE(
      series_drifts(200, [&](double time) { return 100 + 50 * time + 900 * random.chance(0.4); }));
}

TEST(Trend, NeedsFiveSamples) {
  EXPECT_FALSE(series_drifts(4, [](double time) { return 100 + 900 * time; }));
}

TEST(Trend, ToleratesSmallGrowth) {
  EXPECT_FALSE(series_drifts(100, [](double time) { return 100 + 5 * time; }));
  EXPECT_FALSE(series_drifts(100, [](double time) { return time; }));
}

TEST(Trend, WarmingUpIsNoDrift) {
  EXPECT_FALSE(series_drifts(100, [](double time) { return 200 - 190 * std::exp(-3 * time); }));
  EXPECT_FALSE(series_drifts(100, [](double time) { return 100 + 100 * std::min(time, 0.6); }));
}

TEST(Trend, AMachineThatGetsBusyIsNoDrift) {
  Random random(1);
  for (int series = 0; series < 500; ++series) {
    const double busy_from = random.fraction();
    ASSERT_FALSE(series_drifts(100, [&](double time) {
      return 100 + 5 * random.fraction() + (time > busy_from && random.chance(0.5) ? 5000 : 0);
    }));
  }
}

}  // namespace
}  // namespace evaclab
