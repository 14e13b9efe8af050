#include "tests/harness/engines/runs.hpp"

namespace evaclab::testing {
namespace {

double warm_up_of(const Json& result) { return result.at("stages").at("warm-up"); }

TEST(DefaultWarmUp, KeepsSetUpsDataOutOfWhatIsPromoted) {
  for (const std::string load : {"--workload warehouse --heap 48m --preset tuned",
                                 "--workload extremem --heap 32m --min-tenuring-age 15"}) {
    const std::string run = "--simulate --duration 2s " + load;
    const Json settled = run_result(run);
    const double live = metric(settled, "bytes.live");
    EXPECT_NEAR(metric(settled, "bytes.promoted"),
                metric(run_result(run + " --warmup 6s"), "bytes.promoted"), live / 20)
        << load;
    EXPECT_GT(metric(run_result(run + " --warmup 200ms"), "bytes.promoted"), live / 5) << load;
    EXPECT_EQ(settled.value("settling", ""), "settled");
    EXPECT_TRUE(settled["config"]["warmup"].is_null());
  }
}

TEST(DefaultWarmUp, IsReplayedExactly) {
  const Json result =
      run_result("--simulate --workload warehouse --heap 48m --preset tuned --ops 9");
  EXPECT_GT(warm_up_of(result), 1.1);
  EXPECT_EQ(shell(text_at(result, "command") + " --json -").json()["event-hash"],
            result["event-hash"]);
}

const std::string kSlowToTenure =
    "--simulate --workload cache --heap 32m --param live=10 --heuristic static --duration 10ms ";

TEST(DefaultWarmUp, EndsByItsBoundAndSaysSo) {
  const std::string run = kSlowToTenure + "--min-tenuring-age 15 --rate 400";
  const Json result = run_result(run);
  EXPECT_GT(warm_up_of(result), 15);
  EXPECT_LT(warm_up_of(result), 20.1);
  EXPECT_NE(result.value("settling", "settled"), "settled");
  EXPECT_THAT(evaclab("run " + run).out, HasSubstr("the heap had not settled"));
}

TEST(DefaultWarmUp, DoesNotWaitForACycleThatWillNotCome) {
  const Json result = run_result(kSlowToTenure + "--rate 10");
  EXPECT_EQ(result.value("settling", ""), "too-slow");
  EXPECT_LT(warm_up_of(result), 1.1);
}

TEST(DefaultWarmUp, NeedsOneCycleWhereNothingIsPromoted) {
  for (const char* options : {"--mode single", "--min-tenuring-age 16 --max-tenuring-age 16"}) {
    const Json result = run_result(kSlowToTenure + "--rate 5000 " + options);
    EXPECT_EQ(result.value("settling", ""), "settled") << options;
    EXPECT_GT(result["before-window"]["pause.count"], 0) << options;
    EXPECT_LT(warm_up_of(result), 5) << options;
  }
}

TEST(DefaultWarmUp, IsOneSecondOnlyWithoutASteadyState) {
  const std::string churn = "--simulate --workload churn --heap 32m --duration 10ms ";
  EXPECT_TRUE(run_result(churn)["config"]["warmup"].is_null());
  for (const char* options : {"--param schedule=ramp", "--param leak-rate=0.1", "--mode none"}) {
    const Json result = run_result(churn + options);
    EXPECT_EQ(result["config"]["warmup"], 1) << options;
    EXPECT_FALSE(result.contains("settling")) << options;
  }
}

TEST(SetUp, WaitsForTheCollectorRatherThanDegenerate) {
  for (const char* workload : {"extremem", "warehouse", "churn", "cache --param live=40"}) {
    const Json before = run_result(fmt::format(
        "--simulate --heap 48m --warmup 0s --ops 1 --workload {}", workload))["before-window"];
    EXPECT_EQ(before["cycles.degenerated"], 0) << workload;
    EXPECT_EQ(before["cycles.full"], 0) << workload;
    EXPECT_GT(before["cycles.young"], 0) << workload;
  }
}

}  // namespace
}  // namespace evaclab::testing
