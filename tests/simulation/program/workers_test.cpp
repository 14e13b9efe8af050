#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

const std::string kOneMutator =
    "--simulate --cores 8 --workload cache --param live=20 --rate 0 --ops 20000 --warmup 0s "
    "--gc-threads 1 ";

double pause_figure(const std::string& arguments, const std::string& name) {
  return run_result(kOneMutator + arguments).at("metrics").at(name).get<double>();
}

TEST(Workers, ByDefaultKeepUpWithAnOpenLoopOnEveryCore) {
  const Json result = run_result(
      "--simulate --cores 32 --threads 32 --workload cache --heap 128m --param live=40 "
      "--rate 600000 --warmup 100ms --duration 200ms");
  EXPECT_EQ(result["config"]["gc-threads"], 8);
  EXPECT_EQ(result["config"]["parallel-gc-threads"], 32);
  EXPECT_GT(result["metrics"]["pause.count"], 40);
  EXPECT_EQ(result["metrics"]["cycles.degenerated"], 0);
  EXPECT_EQ(result["metrics"]["cycles.full"], 0);
}

TEST(Workers, ShortenDegeneratedAndFullPauses) {
  for (const std::string ending : {"on", "off"}) {
    const std::string run = "--heap 64m --fault alloc-idle=0.002 --degenerated-gc " + ending;
    EXPECT_LT(pause_figure(run, "pause.max"),
              pause_figure(run + " --parallel-gc-threads 1", "pause.max") / 2)
        << ending;
  }
}

TEST(Workers, DoNotLengthenShortPauses) {
  for (const std::string run :
       {"--heap 2m --heuristic passive", "--heap 32m --region-promotion pause"}) {
    // Which kind of pause is the median differs from seed to seed.
    const auto shortest_median = [&](const std::string& workers) {
      const auto median = [&](const char* seed) {
        return pause_figure(fmt::format("{} --parallel-gc-threads {}{}", run, workers, seed),
                            "pause.p50");
      };
      return std::min({median(" --seed 1"), median(" --seed 2"), median(" --seed 3")});
    };
    EXPECT_LT(shortest_median("8"), shortest_median("1") * 1.05) << run;
  }
}

TEST(Workers, OfPausesTakeNoPartInConcurrentPhases) {
  const Json result = run_result(kOneMutator + "--heap 64m --heuristic aggressive --pacing sleep");
  double wall = 0;
  double cpu = 0;
  for (const Json& cycle : result.at("cycles")) {
    if (cycle.contains("failure")) continue;
    wall += cycle["phases"].value("mark", 0.0);
    cpu += cycle["cpu"].value("mark", 0.0);
  }
  EXPECT_EQ(result["config"]["parallel-gc-threads"], 8);
  EXPECT_GT(cpu, 0);
  EXPECT_LT(cpu, wall * 1.05);
}

TEST(Workers, OfPausesAreNamedByTheJvmsFlagAndInThePrintedCommand) {
  const std::string run =
      "--simulate --cores 6 --workload cache --heap 8m --param live=5 --ops 1 --warmup 0s ";
  const auto command = [&](const std::string& more) {
    return run_result(run + more).at("command").get<std::string>();
  };
  using ::testing::HasSubstr;
  EXPECT_THAT(command(""), HasSubstr("--parallel-gc-threads 6"));
  EXPECT_THAT(command("-XX:ParallelGCThreads=3"), HasSubstr("--parallel-gc-threads 3"));
  EXPECT_THAT(command("--heuristic passive"), HasSubstr("--parallel-gc-threads 6"));
  EXPECT_THAT(command("--heuristic passive --gc-threads 2"), HasSubstr("--parallel-gc-threads 2"));
  EXPECT_EQ(evaclab("run " + run + "--mode none --parallel-gc-threads 2").status, 2);
}

}  // namespace
}  // namespace evaclab::testing
