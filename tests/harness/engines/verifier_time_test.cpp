#include <algorithm>
#include <chrono>

#include "tests/harness/engines/runs.hpp"

// A busy machine stretches any one pause, so these compare CPU times, minima and shares.

namespace evaclab::testing {
namespace {

/// Each cycle marks once and is verified five times.
const std::string kTracedOften =
    "--workload cache --mode single --heap 32m --param live=40 --heuristic passive --rate 0 "
    "--ops 50000 --warmup 0s --gc-threads 1 ";

double least_over_cycles(const Json& result, const std::string& times, const std::string& phase) {
  std::vector<double> seconds;
  for (const Json& cycle : result.at("cycles")) {
    if (cycle["measured"] == false || !cycle.at(times).contains(phase)) continue;
    seconds.push_back(cycle[times][phase].get<double>());
  }
  EXPECT_GT(seconds.size(), 2U) << phase;
  return seconds.empty() ? 0 : std::ranges::min(seconds);
}

TEST(VerifierTime, IsInNoPause) {
  const Json result = run_result(
      "--workload cache --mode single --heap 64m --param live=20 --heuristic aggressive "
      "--rate 10000 --duration 100ms --warmup 0s --verify");
  const double marking = least_over_cycles(result, "cpu", "mark");
  for (const char* pause : {"init-mark", "final-mark", "final-update-refs"}) {
    EXPECT_LT(least_over_cycles(result, "phases", pause), marking / 3) << pause;
    EXPECT_LT(least_over_cycles(result, "cpu", pause), marking / 3) << pause;
  }
}

TEST(VerifierTime, IsNoGcCpu) {
  EXPECT_LT(metric(run_result(kTracedOften + "--verify"), "gc.cpu"),
            metric(run_result(kTracedOften), "gc.cpu") * 2.5);
}

TEST(VerifierTime, IsNotOnTheClockThatTimesRequestsAndStalls) {
  const auto start = std::chrono::steady_clock::now();
  const Json result = run_result(kTracedOften + "--verify");
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  EXPECT_LT(metric(result, "run.seconds"), wall.count() * 0.6);
  EXPECT_LT(metric(result, "stall.total"), metric(result, "run.seconds"));
  EXPECT_LT(metric(result, "latency.max"), metric(result, "run.seconds"));
}

TEST(VerifierTime, CannotStretchARunWithoutBound) {
  // The whole window would take a hundred seconds.
  const Json result = run_result("--plugin '" UNRULY_PLUGIN
                                 "' --heap 8m --param stops-clock=5ms "
                                 "--rate 100000 --duration 200ms --warmup 0s --verify");
  EXPECT_EQ(result["outcome"], "ok");
  EXPECT_TRUE(result.contains("checksum"));
  EXPECT_LT(metric(result, "run.seconds"), 0.2);
}

}  // namespace
}  // namespace evaclab::testing
