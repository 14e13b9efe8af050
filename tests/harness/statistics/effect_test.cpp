#include "harness/statistics/effect.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "heap/base/random.hpp"

namespace evaclab {
namespace {

double exponential(Random& random) { return -std::log(1 - random.fraction()); }

/// How the runs of one configuration scatter.
struct Noise {
  const char* name;
  Scale scale;
  double (*draw)(Random&);
  std::size_t pairs = 10;
  int experiments = 4000;
};

double skewed(Random& random) { return std::exp(exponential(random)); }
double two_levels(Random& random) { return (random.chance(0.2) ? 5 : 1) + random.fraction() / 10; }
double bursts(Random& random) {
  return random.chance(0.6) ? 0 : std::ceil(20 * exponential(random));
}

class Calibration : public testing::TestWithParam<Noise> {
 protected:
  /// The share of experiments with this true effect of which `went_wrong` holds.
  double error_rate(double effect, auto went_wrong) {
    int errors = 0;
    for (int i = 0; i < GetParam().experiments; ++i) errors += went_wrong(experiment(effect));
    const double rate = static_cast<double>(errors) / GetParam().experiments;
    RecordProperty("error-rate", std::to_string(rate));
    return rate;
  }

  Effect experiment(double effect) {
    const Noise& noise = GetParam();
    std::vector<Pair> pairs(noise.pairs);
    for (Pair& pair : pairs) {
      const double by_seed = static_cast<double>(random_.between(1, 3));
      const double arm = by_seed * noise.draw(random_);
      pair = {by_seed * noise.draw(random_),
              noise.scale == Scale::Ratio ? arm * effect : arm + effect};
    }
    return measure_effect(pairs, noise.scale);
  }

  /// 5%, and three standard errors of sampling.
  static double allowed() { return 0.05 + 3 * std::sqrt(0.05 * 0.95 / GetParam().experiments); }

 private:
  Random random_{1};
};

TEST_P(Calibration, EqualArmsRarelyRaiseAnAlarm) {
  const auto is_alarm = [](const Effect& effect) {
    const Verdict verdict = judge(effect, Better::Lower, 0);
    return verdict == Verdict::Better || verdict == Verdict::Worse;
  };
  EXPECT_LE(error_rate(GetParam().scale == Scale::Ratio ? 1 : 0, is_alarm), allowed());
}

TEST_P(Calibration, IntervalsCoverTheTrueEffect) {
  const auto misses = [](const Effect& effect) {
    return effect.size.low > 3 || effect.size.high < 3;
  };
  EXPECT_LE(error_rate(3, misses), allowed());
}

TEST_P(Calibration, ALargeEffectIsFound) {
  EXPECT_EQ(judge(experiment(1000), Better::Lower, 0.05), Verdict::Worse);
}

INSTANTIATE_TEST_SUITE_P(, Calibration,
                         testing::Values(Noise{"Skewed", Scale::Ratio, skewed},
                                         Noise{"TwoLevels", Scale::Ratio, two_levels},
                                         Noise{"ClusteredCounts", Scale::Difference, bursts},
                                         Noise{"SixPairs", Scale::Ratio, skewed, 6},
                                         Noise{"Sampled", Scale::Ratio, skewed, 24, 400}),
                         [](const auto& noise) { return noise.param.name; });

Effect effect_of_factors(const std::vector<double>& factors) {
  std::vector<Pair> pairs(factors.size());
  std::ranges::transform(factors, pairs.begin(), [](double f) { return Pair{100, 100 * f}; });
  return measure_effect(pairs, Scale::Ratio);
}

TEST(Verdict, FollowsTheMetricsDirection) {
  const Effect halved = effect_of_factors({0.5, 0.4, 0.6, 0.5, 0.45, 0.55});
  EXPECT_EQ(judge(halved, Better::Lower, 0.05), Verdict::Better);
  EXPECT_EQ(judge(halved, Better::Higher, 0.05), Verdict::Worse);
}

TEST(Verdict, ASureButTinyEffectIsEquivalent) {
  const Effect tiny = effect_of_factors({1.01, 1.02, 1.01, 1.03, 1.02, 1.01});
  EXPECT_EQ(judge(tiny, Better::Lower, 0.05), Verdict::Equivalent);
  EXPECT_EQ(judge(tiny, Better::Lower, 0.01), Verdict::Worse);
}

TEST(Verdict, NoiseAndTooFewRunsAreInconclusive) {
  EXPECT_EQ(judge(effect_of_factors({2, 0.5, 1.5, 0.7, 1, 1.1}), Better::Lower, 0.05),
            Verdict::Inconclusive);
  EXPECT_EQ(judge(effect_of_factors({1, 1, 1}), Better::Lower, 0.05), Verdict::Inconclusive);
}

TEST(Effect, AZeroTurnsRatiosIntoDifferences) {
  const Effect effect = effect_of_factors({0, 0.5});
  EXPECT_EQ(effect.scale, Scale::Difference);
  EXPECT_EQ(effect.size.value, -75);
}

}  // namespace
}  // namespace evaclab
