#include <sys/prctl.h>

#include <fstream>

#include "tests/harness/engines/runs.hpp"

namespace evaclab::testing {
namespace {

const std::string kIdle =
    "--workload cache --preset tuned --heap 64m --param live=10 --rate 1000 --duration 50ms "
    "--warmup 0s ";

TEST(NothingCollected, HasNoPercentileOrMaximum) {
  const Json result = run_result(kIdle);
  EXPECT_EQ(metric(result, "pause.count"), 0);
  for (const char* name :
       {"pause.p50", "pause.p99", "pause.p99.9", "pause.max", "safepoint.max", "stall.max"}) {
    EXPECT_FALSE(result["metrics"].contains(name)) << name;
    EXPECT_FALSE(result["before-window"].contains(name)) << name;
  }
}

TEST(NothingCollected, BreaksALimitOnAPercentileButNoCeilingOnAMaximum) {
  const Json result = run_result(kIdle +
                                     "--limit 'pause.p99<1us' --limit 'pause.max<10ms' "
                                     "--limit 'stall.max<=0s' --limit 'pause.max>1us'",
                                 1);
  std::vector<bool> held;
  for (const Json& limit : result["limits"]) {
    held.push_back(limit["holds"]);
    EXPECT_TRUE(limit["value"].is_null());
  }
  EXPECT_THAT(held, ::testing::ElementsAre(false, true, true, false));
}

TEST(NothingCollected, IsSaidBesideTheOutcome) {
  EXPECT_THAT(evaclab("run " + kIdle).out, HasSubstr("ok, nothing was collected"));
  EXPECT_EQ(run_result(kIdle)["collected"], false);
  const std::string busy = "stress-small-heap --simulate";
  EXPECT_THAT(evaclab("run " + busy).out, Not(HasSubstr("nothing was collected")));
  EXPECT_EQ(run_result(busy)["collected"], true);
}

TEST(NoWindow, MeetsNoLimitOnTheCollector) {
  const Json result = run_result(
      "--simulate --workload cache --heap 4m --limit 'cycles.full<=0' --limit 'pause.max<1s'", 3);
  for (const char* name : {"cycles.full", "pause.count", "pause.max", "gc.cpu", "ops.missed"}) {
    EXPECT_FALSE(result["metrics"].contains(name)) << name;
  }
  for (const Json& limit : result["limits"]) EXPECT_EQ(limit["holds"], false);
}

TEST(HugePages, AreReportedForRealRuns) {
  std::string setting;
  std::getline(std::ifstream("/sys/kernel/mm/transparent_hugepage/enabled"), setting);
  if (setting.empty()) GTEST_SKIP() << "this kernel has no transparent huge pages";
  const double share = run_result(kIdle).at("machine").at("huge-pages");
  EXPECT_GE(share, 0);
  EXPECT_LE(share, setting.find("[never]") == std::string::npos ? 1 : 0);
  EXPECT_THAT(evaclab("run " + kIdle).out, HasSubstr("huge pages"));
  EXPECT_FALSE(run_result(kIdle + "--simulate")["machine"].contains("huge-pages"));
}

TEST(HugePages, AreNoneForAProcessThatMayNotHaveThem) {
  // Children inherit this.
  ASSERT_EQ(prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0), 0);
  const Finished run = evaclab("run " + kIdle);
  prctl(PR_SET_THP_DISABLE, 0, 0, 0, 0);
  EXPECT_THAT(run.out, HasSubstr("no huge pages"));
}

}  // namespace
}  // namespace evaclab::testing
