#include "harness/statistics/sign_flip.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "harness/statistics/summary.hpp"

namespace evaclab {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;

/// Darwin's maize, for which Fisher counted 1726 of the 32768 patterns by hand.
const std::vector<double> kMaize = {49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48};

double p_of(const std::vector<double>& differences) { return sign_flip_test(differences).p; }

double p_of_shift(std::vector<double> differences, double shift) {
  for (double& difference : differences) difference -= shift;
  return p_of(differences);
}

TEST(SignFlip, MatchesFishersCount) { EXPECT_DOUBLE_EQ(p_of(kMaize), 1726.0 / 32768); }

// The expected values come from trying every pattern of signs in exact rational arithmetic.
TEST(SignFlip, CountsTiesThatRoundingWouldBreak) {
  EXPECT_DOUBLE_EQ(p_of({0.1, 0.2, -0.3, 0.4, 0.7, -0.1, 0.6, 0.3}), 15.0 / 128);
}

TEST(SignFlip, HandlesCountsWithZeros) {
  EXPECT_DOUBLE_EQ(p_of({3, 0, 0, 7, 1, 0, 12, 2, -1, 4}), 3.0 / 64);
  EXPECT_DOUBLE_EQ(p_of({0, 0, 0, 0, 0, 0, 0}), 1);
}

TEST(SignFlip, SampledPatternsAgreeWithTheBinomialDistribution) {
  std::vector<double> differences(21, 1);
  differences.resize(30, -1);
  EXPECT_NEAR(p_of(differences), 0.042774, 0.005);
}

TEST(SignFlip, IntervalHoldsExactlyTheShiftsThatTheTestAccepts) {
  const Estimate shift = sign_flip_test(kMaize).shift;
  EXPECT_DOUBLE_EQ(shift.value, 314.0 / 15);
  EXPECT_GT(p_of_shift(kMaize, shift.low), kSignificance);
  EXPECT_GT(p_of_shift(kMaize, shift.high), kSignificance);
  EXPECT_LE(p_of_shift(kMaize, shift.low - 1e-6), kSignificance);
  EXPECT_LE(p_of_shift(kMaize, shift.high + 1e-6), kSignificance);
}

TEST(SignFlip, FivePairsDecideNothingAndSixCan) {
  const TestResult five = sign_flip_test(std::vector<double>{1, 2, 3, 4, 5});
  EXPECT_GT(five.p, kSignificance);
  EXPECT_TRUE(std::isinf(five.shift.low) && std::isinf(five.shift.high));
  const TestResult six = sign_flip_test(std::vector<double>{1, 2, 3, 4, 5, 6});
  EXPECT_LE(six.p, kSignificance);
  EXPECT_EQ(six.shift.low, 1);
  EXPECT_EQ(six.shift.high, 6);
}

TEST(SignFlip, MoreArmsNeedMorePairs) {
  EXPECT_EQ(fewest_useful_pairs(1), 6);
  EXPECT_EQ(fewest_useful_pairs(2), 7);
  EXPECT_EQ(fewest_useful_pairs(25), 10);
  EXPECT_EQ(fewest_useful_pairs(26), 11);
}

TEST(Holm, StepsDownAndKeepsTheOrder) {
  EXPECT_THAT(holm_adjusted(std::vector{0.04, 0.01, 0.03, 0.005, 0.9}),
              ElementsAre(DoubleEq(0.09), DoubleEq(0.04), DoubleEq(0.09), DoubleEq(0.025), 0.9));
  EXPECT_THAT(holm_adjusted(std::vector{0.6, 0.7}), ElementsAre(1, 1));
}

TEST(Median, IntervalUsesTheRanksOfTheSignTestTables) {
  for (const auto& [count, rank] : {std::pair{6U, 1U}, {10U, 2U}, {20U, 6U}, {100U, 40U}}) {
    std::vector<double> values(count);
    std::iota(values.rbegin(), values.rend(), 1);
    const Estimate median = median_of(values);
    EXPECT_EQ(median.value, (count + 1) / 2.0);
    EXPECT_EQ(median.low, rank);
    EXPECT_EQ(median.high, count + 1 - rank);
  }
  EXPECT_TRUE(std::isinf(median_of({1, 2, 3, 4, 5}).high));
}

}  // namespace
}  // namespace evaclab
