#include <map>

#include "tests/harness/engines/runs.hpp"

namespace evaclab::testing {
namespace {

const std::string kStrained =
    "--simulate --workload cache --heap 8m --param live=60 --threads 2 --rate 0 --warmup 20ms "
    "--duration 120ms ";

TEST(DefaultRun, IsExtrememWithYoungCyclesAndPromotion) {
  const Json result = run_result("--simulate --heap 32m --duration 2s");
  EXPECT_EQ(result["config"]["workload"], "extremem");
  EXPECT_GT(metric(result, "cycles.young"), 0);
  EXPECT_GT(metric(result, "bytes.promoted"), 0);
  EXPECT_NEAR(metric(result, "bytes.live") / (32 << 20), 0.4, 0.15);
}

TEST(Result, HasEveryListedMetricAndNoOther) {
  const Json result = run_result(
      "--workload cache --heap 8m --param live=10 --heuristic aggressive --rate 500000 --ops 60000 "
      "--warmup 0s");
  std::string names;
  for (const auto& [name, value] : result["metrics"].items()) names += name + "\n";
  EXPECT_EQ(names, shell("evaclab list metrics | grep -o '^  [a-z][^ ]*' | tr -d ' '").out);
}

TEST(Result, MetricsAreTheSumsOfTheMeasuredCycles) {
  const Json result = run_result(kStrained);
  std::map<std::string, double> sums;
  std::map<std::string, double> causes;
  for (const Json& cycle : result["cycles"]) {
    const bool failed = cycle["degenerated"] == true || cycle["kind"] == "full";
    ASSERT_TRUE(!failed || cycle.contains("failure"));
    if (cycle["measured"] == false) continue;
    if (cycle["abandoned"] == false) ++sums["cycles." + text_at(cycle, "kind")];
    if (cycle["degenerated"] == true) ++sums["cycles.degenerated"];
    if (failed && cycle["abandoned"] == false && cycle["trigger"] != "upgrade")
      ++causes[text_at(cycle["failure"], "cause")];
    for (const std::string key : {"evacuated", "promoted", "lab-waste"}) {
      sums["bytes." + key] += cycle[key].get<double>();
    }
    sums["bytes.loaned"] += cycle["loan"].get<double>();
    sums["pause.max"] = std::max(sums["pause.max"], cycle.value("longest-pause", 0.0));
  }
  ASSERT_GT(sums["cycles.degenerated"], 0);
  for (const auto& [name, sum] : sums) EXPECT_EQ(metric(result, name), sum) << name;

  EXPECT_EQ(result["causes"].size(), causes.size());
  double previous = 1e9;
  for (const Json& cause : result["causes"]) {
    EXPECT_EQ(cause["cycles"], causes[text_at(cause, "cause")]);
    EXPECT_LE(cause["cycles"], std::exchange(previous, cause["cycles"].get<double>()));
  }
  EXPECT_GT(result["before-window"]["pause.count"], 0);
  EXPECT_LE(metric(result, "mmu.10ms"),
            1 - std::min(metric(result, "stall.max") / 0.01, 1.0) + 1e-9);
}

TEST(Result, OfASimulationRepeatsWhateverIsWritten) {
  const TempFolder folder;
  const Json first = run_result(kStrained);
  const Json again =
      shell(text_at(first, "command") + " --json - --region-log r --trace t --html h",
            folder.path())
          .json();
  for (const char* key : {"event-hash", "checksum", "config", "metrics", "cycles", "series"}) {
    EXPECT_EQ(again[key].dump(), first[key].dump()) << key;
  }
  EXPECT_NE(text_at(run_result(kStrained + "--seed 2"), "event-hash"),
            text_at(first, "event-hash"));
}

TEST(Result, CountsInjectedFaultsAndRarePaths) {
  const Json result = run_result(
      "--workload cache --heap 1m --param live=20 --explore --fault young-copy=0.2 --rate 0 "
      "--warmup 0s --ops 2000");
  EXPECT_GT(metric(result, "failures.evacuation"), 0);
  EXPECT_GT(result["rare-paths"]["self-forwarding"], 0);
  EXPECT_THAT(result["causes"].dump(), HasSubstr("injected"));
}

TEST(Summary, FitsAScreenAndNamesTheOptionForEachCause) {
  const TempFolder folder;
  const Finished run = evaclab("run " + kStrained + "--json r.json >summary", folder.path());
  const std::string summary = folder.read("summary");
  EXPECT_EQ(run.err, "");
  EXPECT_LE(std::ranges::count(summary, '\n'), 24);
  EXPECT_LE(std::stoi(shell("wc -L <summary", folder.path()).out), 100);
  EXPECT_THAT(summary, HasSubstr("all times are virtual"));
  const Json causes = Json::parse(folder.read("r.json"))["causes"];
  ASSERT_FALSE(causes.empty());
  for (const Json& cause : causes) {
    EXPECT_THAT(summary, HasSubstr(text_at(cause, "cause")));
    EXPECT_THAT(summary, HasSubstr(text_at(cause, "option")));
  }
}

TEST(Summary, ShowsNoPercentileWithFewSamplesBeyondIt) {
  EXPECT_THAT(evaclab("run " + kProbe + "--ops 900 --rate 0").out, Not(HasSubstr("p99")));
  EXPECT_THAT(evaclab("run " + kProbe + "--ops 1000 --rate 0").out, HasSubstr("p99 "));
}

TEST(StatusLine, AppearsOnATerminal) {
  const Finished run = shell("script -qec \"evaclab run " + kProbe + "--ops 9\" /dev/null");
  EXPECT_THAT(run.out, ::testing::ContainsRegex("set-up [0-9.]+ s . 0 ops"));
}

}  // namespace
}  // namespace evaclab::testing
