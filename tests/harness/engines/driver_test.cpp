#include "tests/harness/engines/runs.hpp"

namespace evaclab::testing {
namespace {

TEST(OpenLoop, ServesExactlyWhatIsDue) {
  const Json result = run_result(kSimulatedProbe + "--duration 2s --threads 3 --cores 4");
  EXPECT_EQ(metric(result, "ops.count"), 2000);
  EXPECT_EQ(metric(result, "ops.missed"), 0);
  EXPECT_NEAR(metric(result, "run.seconds"), 2, 0.001);
  EXPECT_LT(metric(result, "latency.max"), 0.001);
}

TEST(OpenLoop, ChargesAHiccupToEveryRequestThatWaited) {
  // 500 of 2000 requests wait, for anything up to 500 ms.
  const Json result = run_result(kSimulatedProbe + "--duration 2s --param trouble=hiccup");
  EXPECT_NEAR(metric(result, "latency.max"), 0.5, 0.002);
  EXPECT_NEAR(metric(result, "latency.p95"), 0.4, 0.002);
  EXPECT_LT(metric(result, "latency.p50"), 0.001);
}

TEST(OpenLoop, CountsMissedRequestsAndTheirLatency) {
  const Json result = run_result(kSimulatedProbe + "--duration 1s --param work=4ms");
  EXPECT_NEAR(metric(result, "ops.count"), 252, 2);
  EXPECT_EQ(metric(result, "ops.count") + metric(result, "ops.missed"), 1000);
  // Those served waited 0 to 0.76 s, and so have those that were not.
  EXPECT_NEAR(metric(result, "latency.p50"), 0.385, 0.01);
}

TEST(OpenLoop, CountsABillionMissedRequestsWithoutVisitingThem) {
  const Json result = run_result(kSimulatedProbe + "--duration 100s --rate 1e9 --param work=1s");
  EXPECT_EQ(metric(result, "ops.count") + metric(result, "ops.missed"), 1e11);
  EXPECT_NEAR(metric(result, "latency.p50"), 51, 0.1);
}

TEST(OpenLoop, KeepsTheWarmUpsBacklogOutOfTheWindow) {
  const Json result =
      run_result(kSimulatedProbe + "--warmup 600ms --duration 1s --param trouble=hiccup " +
                 "--param at=99 --param work=900us");
  EXPECT_NEAR(metric(result, "ops.count"), 1000, 1);
  EXPECT_LT(metric(result, "latency.max"), 0.005);
  EXPECT_NEAR(result["stages"]["warm-up"].get<double>(), 0.6, 0.001);
}

TEST(OpenLoop, ALongGapIsNoHang) {
  const Json result = run_result(kProbe + "--rate 0.4 --ops 2 --watchdog 2s");
  EXPECT_GE(metric(result, "run.seconds"), 2.5);
}

TEST(ClosedLoop, ChargesAHiccupToOneRequest) {
  const Json result = run_result(kSimulatedProbe +
                                 "--rate 0 --duration 1s --param work=1ms --param trouble=hiccup");
  EXPECT_NEAR(metric(result, "ops.count"), 505, 6);
  EXPECT_EQ(metric(result, "ops.missed"), 0);
  EXPECT_NEAR(metric(result, "latency.p99"), 0.001, 0.0001);
  EXPECT_NEAR(metric(result, "latency.max"), 0.501, 0.001);
}

TEST(FixedWork, IsSharedOutExactly) {
  for (const int threads : {1, 7, 200}) {
    const Json result = run_result(fmt::format("{} --ops 100 --threads {}", kProbe, threads));
    EXPECT_EQ(metric(result, "ops.count"), 100) << threads;
    EXPECT_EQ(metric(result, "bytes.allocated"), 6400) << threads;
  }
}

TEST(FixedWork, CountsWhatAWorkloadsOwnThreadsAllocate) {
  const Json result = run_result(kProbe + "--ops 500 --rate 0 --param trouble=helper");
  EXPECT_EQ(metric(result, "bytes.allocated"), 1500 * 64);
}

TEST(Operations, HaveTheirOwnLatencyAndFollowUpsAreNotOps) {
  const Json result = run_result(kProbe + "--ops 200 --rate 0 --param trouble=hiccup " +
                                 "--param hiccup=20ms --param at=7");
  const Json& operations = result["operations"];
  EXPECT_EQ(metric(result, "ops.count"), 200);
  EXPECT_EQ(operations["even"]["count"], 100);
  EXPECT_EQ(operations["odd"]["count"], 100);
  EXPECT_EQ(operations["echo"]["count"], 20);
  EXPECT_GE(operations["odd"]["max"].get<double>(), 0.02);
}

}  // namespace
}  // namespace evaclab::testing
