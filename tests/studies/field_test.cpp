#include <gmock/gmock.h>

#include <algorithm>

#include "tests/studies/results.hpp"

namespace evaclab::testing {
namespace {

using ::testing::HasSubstr;

constexpr double kMebibyte = 1 << 20;

/// A scenario's own limits apply too: `run_result` throws if one is broken.
class FieldScenario : public ::testing::TestWithParam<std::string> {
 protected:
  static Json run(const std::string& arguments, int status = 0) {
    return run_result(arguments + " --preset " + GetParam(), status);
  }
};

INSTANTIATE_TEST_SUITE_P(Presets, FieldScenario, ::testing::Values("genshen", "jdk25", "tuned"),
                         [](const auto& preset) { return preset.param; });

TEST_P(FieldScenario, AStampedeStarvesNoThreadAndCausesNoCycle) {
  for (const std::string platform : {"", " --simulate --cores 256"}) {
    const Json result = run("thread-stampede" + platform);
    EXPECT_EQ(metric_of(result, "ops.count"), result["config"]["ops"]);
    EXPECT_EQ(metric_of(result, "stall.total"), 0);
    // JDK 25 paces whatever exceeds 2% of the heap between two polls.
    EXPECT_TRUE(GetParam() == "jdk25" || metric_of(result, "pacing.total") == 0);
    EXPECT_TRUE(measured_cycles(result).empty());
  }
}

TEST_P(FieldScenario, AfterABurstCyclesAreAsFrequentAsUnderASteadyLoad) {
  const auto in_last_second = [](const Json& result) {
    const double end = result["window-start"].get<double>() + metric_of(result, "run.seconds");
    return std::ranges::count_if(measured_cycles(result),
                                 [&](const Json& cycle) { return cycle["start"] > end - 1; });
  };
  const Json burst = run("idle-then-burst");
  EXPECT_EQ(metric_of(burst, "failures.allocation"), 0);
  EXPECT_GT(in_last_second(burst), 0);
  EXPECT_LE(in_last_second(burst),
            2 * in_last_second(run("idle-then-burst --param schedule=steady --duration 3s")));
}

TEST_P(FieldScenario, AHumongousObjectFindsRoomInAFragmentedHeap) {
  const Json result = run("humongous-fragmentation --simulate --verify");
  const double wanted = 8 * result["config"]["region-size"].get<double>();
  const Json& cycles = result["cycles"];
  const auto compaction = std::ranges::find_if(cycles, [](const Json& cycle) {
    return cycle["kind"] == "full" && cycle["failure"]["cause"] == "no-contiguous-space";
  });
  ASSERT_NE(compaction, cycles.end());
  EXPECT_LT((*std::prev(compaction))["largest-free-run"], wanted);
  EXPECT_GE(metric_of(result, "bytes.largest-free-run"), wanted);
  EXPECT_EQ(metric_of(run("humongous-fragmentation --mode generational --verify"), "ops.count"), 4);
}

TEST_P(FieldScenario, ClearingAHugeArrayDoesNotHoldUpAPause) {
  // Back-to-back cycles make sure that pauses meet the clearing.
  const Json result =
      run("huge-arrays --simulate --heuristic aggressive --warmup 0s --duration 100ms --param "
          "live=0.1");
  EXPECT_GE(metric_of(result, "bytes.allocated"), 128 * kMebibyte);
  EXPECT_GT(metric_of(result, "pause.count"), 100);
}

TEST_P(FieldScenario, YoungCyclesCostTheStoresIntoAnOldArrayAndNotItsLength) {
  const auto cpu_of_a_cycle = [](const std::string& parameter) {
    const Json result = run("old-array-writes --param " + parameter);
    return metric_of(result, "gc.cpu") / metric_of(result, "cycles.young");
  };
  const double usual = cpu_of_a_cycle("written=1000");
  EXPECT_LT(usual, 2 * cpu_of_a_cycle("length=250000"));
  EXPECT_GT(cpu_of_a_cycle("written=40000"), 1.5 * usual);
}

TEST(LongList, IsMarkedOnRealStacks) {
  EXPECT_GE(sum_over_cycles(run_result("long-list"), "/marked-objects"), 3 * 5'000'000);
}

// Under jdk25, a cycle meets an old generation whose only room is in its one sparse region.
TEST_P(FieldScenario, ALongListNeedsNoFullCycle) {
  EXPECT_EQ(metric_of(run("long-list --simulate"), "failures.evacuation"), 0);
}

TEST(LongList, IsMarkedInLinearTime) {
  const auto rate = [](const std::string& size) {
    return metric_of(run_result("long-list --simulate --mode single --heap 64m " + size),
                     "mark.objects-per-second");
  };
  EXPECT_GT(rate("--param length=1000000 --ops 30000"),
            0.8 * rate("--param length=100000 --ops 3000"));
}

TEST(PromotionOverflow, RegionsBeyondTheReserveWaitForLaterCycles) {
  const Json result = run_result("promotion-overflow --verify");
  const double live = result["config"]["params"]["live-size"];
  const std::vector<Json> cycles = measured_cycles(result);
  const auto first =
      std::ranges::find_if(cycles, [](const Json& cycle) { return cycle["promoted"] > 0; });
  ASSERT_NE(first, cycles.end());
  EXPECT_NEAR((*first)["promoted"], live / 2, live / 10);
  EXPECT_GT((*first)["after"]["young"], live * 0.4);
  EXPECT_EQ((*first)["limited-by-budget"], true);
  EXPECT_NEAR(metric_of(result, "bytes.promoted"), live, live / 50);
}

TEST(PromotionOverflow, RefusedObjectsAreCountedAndFailNoCycle) {
  const Json result = run_result(
      "promotion-overflow --verify --young 95 --min-tenuring-age 1 --max-tenuring-age 1 "
      "--param long-share=0.02");
  EXPECT_GT(metric_of(result, "failures.promotion"), 0);
  EXPECT_GT(sum_over_cycles(result, "/budgets/promotion/failed-objects"), 0);
  EXPECT_EQ(metric_of(result, "failures.evacuation"), 0);
}

TEST(SlowLeak, ASoakFlagsItBeforeTheFirstStall) {
  const Finished soak = evaclab("soak slow-leak --cases 1 --case-duration 5s --json -");
  EXPECT_EQ(soak.status, 1);
  const Json flagged = soak.json()["cases"][0];
  EXPECT_THAT(flagged["message"], HasSubstr("The live size rose steadily"));
  EXPECT_EQ(metric_of(flagged, "failures.allocation"), 0);
}

TEST_P(FieldScenario, ALeakEndsInOutOfMemoryAfterFewFullCycles) {
  const Json result = run("slow-leak --heap 8m --region-size 32k", 3);
  const double regions = 256;
  EXPECT_GT(metric_of(result, "cycles.full"), 0);
  EXPECT_LT(metric_of(result, "cycles.full"), regions);
  EXPECT_GT(metric_of(result, "bytes.live"), 0.9 * 8 * kMebibyte);
}

TEST(FieldWorkload, RefusesStoresThatHaveNoSlot) {
  for (const std::string parameters : {"", " --param pattern=array --param length=5"}) {
    const Finished refused = evaclab("run --workload field --param written=6" + parameters);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("written"));
  }
}

}  // namespace
}  // namespace evaclab::testing
