#include "tests/harness/engines/runs.hpp"

namespace evaclab::testing {
namespace {

const std::string kTinyRequests =
    "--simulate --workload stress --param slots=0 --param batch=1 --warmup 0s --duration 100ms ";

TEST(Latency, LeavesOutTheTimersWakeUp) {
  // At the higher rate, several requests fall due during each wake-up.
  for (const int rate : {2000, 200'000}) {
    const Json result =
        run_result(fmt::format("{} --heap 16m --mode none --rate {}", kTinyRequests, rate));
    EXPECT_LT(metric(result, "latency.p99"), 1e-6) << rate;
    EXPECT_GT(metric(result, "latency.p50"), 0) << rate;
  }
}

TEST(Latency, CountsInFullAPauseThatCameWhileTheThreadSlept) {
  const Json result = run_result(
      kTinyRequests + "--heap 4m --cores 4 --gc-threads 1 --rate 500000 " + "--heuristic compact");
  ASSERT_GT(metric(result, "pause.count"), 10);
  EXPECT_LT(metric(result, "latency.p50"), 1e-6);
  // One request falls due in the first 2 us of any pause.
  EXPECT_GE(metric(result, "latency.max"), metric(result, "pause.max") - 2e-6);
}

TEST(Latency, ThreadsAreNotInStepAfterTheWarmUpsBacklog) {
  const Json result = run_result("--plugin '" UNRULY_PLUGIN
                                 "' --simulate --cores 4 --threads 200 --heap 8m --rate 20000 "
                                 "--param first-nap=100ms --warmup 50ms --duration 2s");
  // In step, 200 requests of 20 us would queue for four cores.
  EXPECT_LT(metric(result, "latency.p50"), 30e-6);
  EXPECT_NEAR(metric(result, "ops.count"), 40'000, 1);
}

}  // namespace
}  // namespace evaclab::testing
