#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

class StressScenario : public ::testing::TestWithParam<std::string> {};

TEST_P(StressScenario, PassesUnderEachWayOfCollecting) {
  const Json plain = run_result("stress-" + GetParam());
  EXPECT_FALSE(plain.at("cycles").empty());
  for (const std::string variant :
       {"--preset jdk25 --layout native --heuristic passive",
        "--preset tuned --heuristic aggressive --simulate --fault young-copy=0.01 "
        "--fault alloc-mark=0.05 --fault alloc-update-refs=0.05"}) {
    const Json varied = run_result("stress-" + GetParam() + " " + variant);
    if (plain.at("config").at("threads") == 1) {
      EXPECT_EQ(varied.at("checksum"), plain.at("checksum")) << variant;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, StressScenario,
                         ::testing::Values("small-objects", "reference-arrays",
                                           "humongous-fragments", "retained-ring", "sieve",
                                           "many-cycles", "tlab-sizes", "small-heap",
                                           "thread-failure", "hot-table", "old-growth",
                                           "humongous-promotion", "array-copies", "racing-locks",
                                           "thread-churn", "reference-cas", "rebuilt-graph"));

TEST(StressOldGrowth, TriggersAnOldCycle) {
  const Json cycles = run_result("stress-old-growth --simulate").at("cycles");
  EXPECT_TRUE(std::any_of(cycles.begin(), cycles.end(), [](const Json& cycle) {
    return cycle.at("kind") == "old" && cycle.at("trigger") == "old-growth";
  }));
}

TEST(StressHumongousPromotion, HappensWithinFiveCyclesThatCopyNothing) {
  const Json cycles = run_result("stress-humongous-promotion --simulate").at("cycles");
  constexpr int kTableBytes = 200'000 * 4;
  const auto promoting = std::find_if(cycles.begin(), cycles.end(), [](const Json& cycle) {
    return cycle.at("promoted-in-place") >= kTableBytes;
  });
  ASSERT_LT(promoting - cycles.begin(), 5);
  EXPECT_EQ(promoting->at("kind"), "young");
  EXPECT_EQ(promoting->at("evacuated"), 0);
}

TEST(StressOutOfMemory, EndsCleanlyAndFitsALargerHeap) {
  EXPECT_EQ(run_result("stress-out-of-memory", 3).at("outcome"), "out-of-memory");
  EXPECT_EQ(run_result("stress-out-of-memory --param kept-size=16m --heap 64m").at("outcome"),
            "ok");
}

}  // namespace
}  // namespace evaclab::testing
