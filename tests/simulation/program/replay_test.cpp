#include <gtest/gtest.h>

#include <deque>
#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

const std::string kBusyHeap =
    "--workload shadow --heap 1m --region-size 16k --rate 0 --warmup 0s --ops 600 "
    "--max-tenuring-age 2 ";

class Replay : public ::testing::TestWithParam<std::string> {
 protected:
  static std::string simulated(const std::string& more) {
    return kBusyHeap + GetParam() + " " + more;
  }
};

TEST_P(Replay, AHundredCompetingProcessesAgree) {
  const std::string arguments = simulated("--threads 6 --cores 4 --fault young-copy=0.001");
  const Json first = run_result(arguments);
  ASSERT_GT(first.at("cycles").size(), 3U);
  for (int batch = 0; batch < 20; ++batch) {
    std::deque<Process> processes;
    for (int i = 0; i < 5; ++i) processes.emplace_back("evaclab run " + arguments + " --json -");
    for (Process& process : processes) {
      const Json again = process.wait().json();
      for (const char* key : {"event-hash", "checksum", "metrics", "cycles"}) {
        ASSERT_EQ(again.at(key), first.at(key)) << key;
      }
    }
  }
}

TEST_P(Replay, AnotherSeedGivesAnotherHash) {
  EXPECT_NE(run_result(simulated("--seed 1")).at("event-hash"),
            run_result(simulated("--seed 2")).at("event-hash"));
}

TEST_P(Replay, VerifyingAndLoggingChangeNothing) {
  const TempFolder folder;
  const Json plain = run_result(simulated("--threads 4"));
  const Json watched =
      run_result(simulated("--threads 4 --verify --gc-log " + folder / "gc.log" + " --trace " +
                           folder / "trace.json" + " --html " + folder / "run.html"));
  EXPECT_EQ(watched.at("event-hash"), plain.at("event-hash"));
}

TEST_P(Replay, EveryWorkloadComputesWhatItDoesOnRealThreads) {
  for (const std::string load :
       {"shadow --ops 2000", "stress --ops 3000", "cache --param live=20 --ops 10000",
        "churn --ops 2000", "warehouse --ops 3000"}) {
    const std::string run = "--heap 16m --threads 1 --rate 0 --warmup 0s --workload " + load + " ";
    EXPECT_EQ(run_result(run + GetParam()).at("checksum"), run_result(run).at("checksum")) << load;
  }
}

INSTANTIATE_TEST_SUITE_P(Modes, Replay, ::testing::Values("--simulate", "--simulate --explore"),
                         [](const auto& mode) {
                           return mode.index == 0 ? "timing" : "exploration";
                         });

TEST(ManyCores, ServeMoreRequestsInASimulatedSecond) {
  const auto throughput = [](int cores) -> double {
    return run_result(
               "--simulate --workload stress --param slots=0 --heap 64m --threads 256 "
               "--rate 0 --warmup 0s --ops 5000 --mode none --cores " +
               std::to_string(cores))
        .at("metrics")
        .at("ops.per-second");
  };
  EXPECT_GT(throughput(256), 2 * throughput(1));
}

}  // namespace
}  // namespace evaclab::testing
