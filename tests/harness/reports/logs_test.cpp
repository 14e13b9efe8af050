#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <set>
#include <thread>

#include "harness/support/strings.hpp"
#include "tests/harness/reports/runs.hpp"
#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::Not;

constexpr std::string_view kAllLogs =
    " --gc-log gc.log --trace trace.json --hlog run.hlog --region-log regions.log";

/// A run that has written every log.
class LoggedRun {
 public:
  explicit LoggedRun(const std::string& arguments) {
    const Finished run =
        evaclab("run --json - " + arguments + std::string(kAllLogs), folder.path());
    if (run.status != 0) throw std::runtime_error(run.err);
    result = run.json();
  }

  double metric(const std::string& name) const { return result.at("metrics").at(name); }
  std::vector<std::string> lines(std::string_view file) const {
    return split(trimmed(folder.read(file)), '\n');
  }
  Json trace() const { return Json::parse(folder.read("trace.json")); }

  TempFolder folder;
  Json result;
};

/// What Debian's HdrHistogram makes of the log, by the names of our metrics' last parts.
Json read_by_hdr_histogram(const LoggedRun& run) {
  const Finished java = shell(
      fmt::format("java -XX:TieredStopAtLevel=1 -cp /usr/share/java/hdrhistogram.jar {} run.hlog",
                  shell_line({source_path("tests/harness/reports/ReadLog.java")})),
      run.folder.path());
  if (java.status != 0) throw std::runtime_error(java.err);
  return java.json();
}

class EveryPlatform : public ::testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Logs, EveryPlatform, ::testing::Values(kRealRun, kTroubledRun),
                         [](const auto& test) { return test.index == 0 ? "Real" : "Simulated"; });

TEST_P(EveryPlatform, LogTraceAndResultAgreeOnTheCountOfPauses) {
  const LoggedRun run(GetParam());
  ASSERT_GT(run.metric("pause.count"), 20);

  int logged = 0;
  int logged_in_window = 0;
  bool measuring = false;
  for (const std::string& line : run.lines("gc.log")) {
    if (line.find("] Measured window") != std::string::npos) measuring = !measuring;
    if (line.find(") Pause ") == std::string::npos) continue;
    ++logged;
    if (measuring) ++logged_in_window;
  }
  int traced = 0;
  int traced_in_window = 0;
  double longest_us = 0;
  for (const Json& event : run.trace()) {
    if (event.value("cat", "") != "pause") continue;
    ++traced;
    if (event["args"]["measured"] == false) continue;
    ++traced_in_window;
    longest_us = std::max<double>(longest_us, event["dur"]);
  }
  EXPECT_EQ(logged, traced);
  EXPECT_EQ(logged_in_window, run.metric("pause.count"));
  EXPECT_EQ(traced_in_window, run.metric("pause.count"));
  EXPECT_NEAR(longest_us * 1e-6, run.metric("pause.max"), 1e-9);
}

TEST_P(EveryPlatform, SpansOnOneTrackNeverOverlap) {
  const LoggedRun run(GetParam());
  std::map<int, std::multimap<long long, long long>> tracks;
  std::map<int, std::string> names;
  for (const Json& event : run.trace()) {
    const auto nanoseconds = [&](const char* key) {
      return std::llround(1e3 * double(event[key]));
    };
    if (event["name"] == "thread_name") names[event["tid"]] = event["args"]["name"];
    if (event["ph"] == "X") tracks[event["tid"]].emplace(nanoseconds("ts"), nanoseconds("dur"));
  }
  ASSERT_GE(tracks.size(), 4U) << "pauses, cycles, phases and a worker";
  for (const auto& [track, spans] : tracks) {
    long long free_from = 0;
    for (const auto& [start, length] : spans) {
      ASSERT_GE(start, free_from) << names.at(track);
      free_from = start + length;
    }
  }
}

TEST(HistogramLog, HdrHistogramReadsItAndAgreesWithOurPercentiles) {
  const LoggedRun run(kTroubledRun);
  const Json theirs = read_by_hdr_histogram(run);
  EXPECT_GT(theirs["latency"]["intervals"], 1);
  EXPECT_EQ(theirs["latency"]["count"], run.metric("ops.count") + run.metric("ops.missed"));
  EXPECT_EQ(theirs["pause"]["count"], run.metric("pause.count"));
  for (const std::string name :
       {"latency.p50", "latency.p99", "latency.p99.9", "latency.max", "pause.p50", "pause.max"}) {
    const std::size_t dot = name.find('.');
    const double seconds = theirs[name.substr(0, dot)][name.substr(dot + 1)];
    // The format keeps three significant digits.
    EXPECT_NEAR(seconds, run.metric(name), 1e-3 * seconds) << name;
  }
}

TEST(GcLog, HasOnlyLinesThatGcViewerKnowsOrSkips) {
  const LoggedRun run(kTroubledRun);
  const std::string generation = R"( \((Young|Old|Global)\))";
  const std::string sizes = R"( [0-9]+[KM]->[0-9]+[KM]\([0-9]+[KM]\))";
  const std::string point = R"( \((Outside of Cycle|Roots|Mark|Evacuation|Update Refs)\))";
  const std::string phase =
      joined({"(Concurrent (reset|marking)|Pause (Init|Final) Mark)" + generation,
              "Concurrent (evacuation|update references)", "Pause (Init|Final) Update Refs",
              "Concurrent cleanup" + generation + sizes,
              "Pause Degenerated GC" + generation + point + sizes, "Pause Full" + sizes},
             "|");
  const auto known = MatchesRegex(
      R"(\[[0-9]+\.[0-9]{3}s\]\[info\](\[gc,(ergo|remset|age)\] .*|\[gc\] (Using Shenandoah|)"
      R"(Trigger: .*|GC\([0-9]+\) ()" +
      phase + R"() [0-9]+\.[0-9]{3}ms)))");
  double previous = 0;
  for (const std::string& line : run.lines("gc.log")) {
    ASSERT_THAT(line, known);
    ASSERT_LE(std::exchange(previous, std::stod(line.substr(1))), std::stod(line.substr(1)));
  }
  EXPECT_THAT(run.folder.read("gc.log"), HasSubstr("Pause Degenerated GC (Young) ("));
  EXPECT_THAT(run.folder.read("gc.log"), HasSubstr("Allocation stall of mutator"));
}

TEST(GcLog, NamesNoGenerationInSingleMode) {
  const std::string log = LoggedRun(kRealRun + " --mode single").folder.read("gc.log");
  EXPECT_THAT(log, ContainsRegex("Pause Init Mark [0-9]"));
  EXPECT_THAT(log, Not(ContainsRegex("Young|Global")));
}

TEST(RegionLog, DescribesEveryRegionInEverySample) {
  const LoggedRun run(kTroubledRun);
  const std::vector<std::string> lines = run.lines("regions.log");
  ASSERT_EQ(lines.size() % 2, 0U);
  const std::uint64_t region_size = run.result["config"]["region-size"];
  const std::uint64_t regions = run.result["config"]["heap"].get<std::uint64_t>() / region_size;

  std::set<std::string> statuses;
  std::set<std::uint64_t> affiliations;
  double last_used = 0;
  for (std::size_t line = 0; line < lines.size(); line += 2) {
    ASSERT_THAT(lines[line],
                MatchesRegex(fmt::format("[0-9]+ [0-9]+ {} {} 2", regions, region_size / 1024)));
    statuses.insert(split(lines[line], ' ')[1]);
    const std::vector<std::string> words = split(lines[line + 1], ' ');
    ASSERT_EQ(words.size(), regions);
    last_used = 0;
    for (const std::string& text : words) {
      const std::uint64_t word = std::stoull(text);
      const std::uint64_t affiliation = word >> 56U & 3U;
      ASSERT_EQ(affiliation == 0, word >> 58U == 1) << "free regions, and no others, are empty";
      affiliations.insert(affiliation);
      last_used += double((word & 127U) * region_size) / 100;
    }
  }
  EXPECT_EQ(affiliations, (std::set<std::uint64_t>{0, 1, 2}));
  EXPECT_THAT(statuses, Contains("16")) << "young marking";
  EXPECT_GT(last_used, 0.9 * run.metric("bytes.live"));
}

TEST(Logs, SayWhenTimesAreSimulatedAndDoNotChangeTheSimulation) {
  const LoggedRun run(kTroubledRun);
  for (const char* file : {"gc.log", "trace.json", "run.hlog"}) {
    EXPECT_THAT(run.folder.read(file), HasSubstr("simulated")) << file;
  }
  EXPECT_EQ(run.result["event-hash"], run_result(kTroubledRun)["event-hash"]);
}

TEST(Logs, SurviveACrash) {
  const TempFolder folder;
  Process run("exec evaclab run " + kEndlessRun + std::string(kAllLogs), folder.path());
  while (folder.read("run.hlog").find("Tag=pause") == std::string::npos) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  run.signal(SIGKILL);
  ASSERT_EQ(run.wait().status, 128 + SIGKILL);

  EXPECT_THAT(folder.read("gc.log"), HasSubstr("Pause Init Mark"));
  EXPECT_THAT(folder.read("regions.log"), HasSubstr(" 2\n"));
  // The kill may have cut the very last write short.
  const std::string trace = folder.read("trace.json");
  EXPECT_GT(Json::parse(trace.substr(0, trace.rfind('\n')) + "]").size(), 10U);
}

TEST(Logs, AFullDiskIsNamedAndTheResultStillWritten) {
  const Finished run = evaclab("run " + kRealRun + " --gc-log /dev/full --json -");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("cannot write '/dev/full': No space left on device"));
  EXPECT_GT(run.json()["metrics"]["pause.count"], 0);
}

TEST(Logs, EndWithAWholeRecordWhenSpaceRunsOut) {
  const TempFolder folder;
  const Finished run = shell(
      "trap '' XFSZ; ulimit -f 16; evaclab run " + kRealRun + " --trace trace.json", folder.path());
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("cannot write 'trace.json': File too large"));
  EXPECT_GT(Json::parse(folder.read("trace.json") + "]").size(), 5U);
}

TEST(Logs, ARefusedRunLeavesAnEarlierLogAlone) {
  const TempFolder folder;
  folder.write("gc.log", "yesterday");
  const Finished run = evaclab("run --gc-log gc.log --trace no/such/trace.json", folder.path());
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("no/such/trace.json"));
  EXPECT_EQ(folder.read("gc.log"), "yesterday");
}

}  // namespace
}  // namespace evaclab::testing
