#include <fmt/core.h>
#include <gtest/gtest.h>

#include <string>

#include "policies/settings.hpp"
#include "tests/policy_effects/readings.hpp"

namespace evaclab::testing {
namespace {

class EachPreset : public ::testing::TestWithParam<std::string_view> {
 protected:
  static Json with_preset(const std::string& arguments) {
    return simulate(fmt::format("--preset {} {}", GetParam(), arguments));
  }
};

TEST_P(EachPreset, ComputesTheSameAsNoCollectorUnderEveryHeuristicAndRegionPromotion) {
  const std::string work =
      "--workload cache --param entries=12000 --rate 0 --ops 16000 --warmup 0s ";
  const Json expected = run_result(work + "--mode none --heap 40m").at("checksum");
  for (const std::string_view heuristic : names_of(Heuristic{})) {
    for (const std::string_view promotion : names_of(RegionPromotion{})) {
      const std::string choice =
          fmt::format("--heuristic {} --region-promotion {}", heuristic, promotion);
      const Json result = with_preset(fmt::format("{} --heap 8m {}", work, choice));
      EXPECT_EQ(result.at("checksum"), expected) << choice;
      EXPECT_GT(metric("bytes.evacuated")(result), 0) << choice;
    }
  }
}

// A 64th of the heap and of the rate of the scenario steady-cache.
TEST_P(EachPreset, KeepsASteadyCacheHealthy) {
  const Json result = with_preset(
      "--workload cache --param entries=35000 --rate 156 --duration 2m --region-size 8k --verify");
  EXPECT_GT(metric("cycles.old")(result), 0);
  EXPECT_GT(metric("cycles.mixed")(result), 0);
  EXPECT_EQ(metric("cycles.degenerated")(result), 0);
  EXPECT_EQ(metric("cycles.full")(result), 0);
}

TEST_P(EachPreset, PromotesTheMostAtAgeOneAndNothingAtSixteen) {
  const auto promoted_at = [](int age) {
    return metric("bytes.promoted")(
        with_preset(fmt::format("--workload churn --param live=12 --warmup 0s --duration 12s "
                                "--min-tenuring-age {0} --max-tenuring-age {0}",
                                age)));
  };
  const double most = promoted_at(1);
  for (const int age : {2, 4, 15}) EXPECT_LT(promoted_at(age), most) << age;
  EXPECT_EQ(promoted_at(16), 0);
}

TEST_P(EachPreset, FitsALiveSetLargerThanEitherGenerationEvenIfItNeverTenures) {
  for (const char* ages : {"", "--min-tenuring-age 16 --max-tenuring-age 16"}) {
    const Json result = with_preset(
        fmt::format("--workload cache --param live=85 --rate 0 --ops 3000 --warmup 0s {}", ages));
    EXPECT_EQ(result.at("outcome"), "ok") << ages;
  }
}

INSTANTIATE_TEST_SUITE_P(Presets, EachPreset, ::testing::ValuesIn(names_of(Preset{})));

TEST(Tuned, NeverStopsAMutatorThatOutrunsIt) {
  const Json result = simulate(
      "--preset tuned --workload cache --param live=48 --rate 0 --warmup 0s --duration 60ms");
  EXPECT_GT(metric("pacing.total")(result), 0);
  EXPECT_EQ(metric("failures.allocation")(result), 0);
}

TEST(Tuned, StaysConcurrentInEveryHeapDownToAThirdMoreThanTheLiveSize) {
  for (const char* load : {"cache --rate 6000", "churn", "warehouse", "extremem"}) {
    for (const int live : {50, 58, 66, 74}) {
      const Json result = simulate(fmt::format(
          "--preset tuned --region-size 64k --workload {} --param live={} --duration 3s", load,
          live));
      EXPECT_EQ(metric("failures.allocation")(result), 0) << load << ", " << live << "% live";
    }
  }
}

TEST(Tuned, CostTenuringIsCloseToTheBestFixedAgeWhetherToWaitOrNot) {
  for (const char* lifetime : {"1500ms", "7500ms"}) {
    const auto gc_cpu = [&](int youngest, int oldest) {
      return metric("gc.cpu")(simulate(
          fmt::format("--preset tuned --workload churn --param mid-lifetime={} --warmup 30s "
                      "--duration 100s --min-tenuring-age {} --max-tenuring-age {}",
                      lifetime, youngest, oldest)));
    };
    const double chosen = gc_cpu(1, 15);
    for (const int age : {1, 2, 3}) EXPECT_LT(chosen, 1.05 * gc_cpu(age, age)) << lifetime << age;
  }
}

}  // namespace
}  // namespace evaclab::testing
