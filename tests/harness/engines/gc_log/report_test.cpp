#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/harness/engines/gc_log/logs.hpp"

namespace evaclab::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(ReportOnALog, WritesEveryOutputAndReadsItsOwnResultAgain) {
  const TempFolder folder;
  const Finished live =
      evaclab("report " + fixture_path("failed-copies") +
                  " --json r.json --csv r.csv --junit r.xml --html r.html --trace r.trace",
              folder.path());
  ASSERT_EQ(live.status, 0) << live.err;
  EXPECT_THAT(live.out,
              AllOf(HasSubstr("generational Shenandoah"), HasSubstr("7 degenerated, 7 full"),
                    HasSubstr("-XX:ShenandoahEvacWaste=2.0"), Not(HasSubstr("seed"))));
  EXPECT_THAT(folder.read("r.csv"), HasSubstr("pause.count"));
  EXPECT_THAT(folder.read("r.xml"), HasSubstr("failed-copies.log.gz"));

  const Json result = Json::parse(folder.read("r.json"));
  EXPECT_EQ(result["engine"], "jvm");
  const Json& cycle = result["cycles"][0];
  EXPECT_EQ(cycle["failure"]["request"], "young-copy");
  EXPECT_EQ(cycle["failure"]["size"], 136 * 1024);
  EXPECT_EQ(cycle["trigger"], "learning");
  EXPECT_FALSE(cycle.contains("lab-waste"));

  const Json trace = Json::parse(folder.read("r.trace"));
  EXPECT_EQ(std::ranges::count_if(
                trace, [](const Json& event) { return event.value("cat", "") == "pause"; }),
            result["metrics"]["pause.count"]);

  const Finished saved =
      evaclab("report r.json --json again.json --html again.html", folder.path());
  EXPECT_EQ(saved.out, live.out);
  EXPECT_EQ(Json::parse(folder.read("again.json")), result);
  EXPECT_TRUE(folder.read("again.html") == folder.read("r.html"));
}

TEST(ReportOnALog, SpansOfATraceTrackNeverOverlap) {
  for (const std::string name : {"futile-mixed", "failed-copies", "zgc"}) {
    std::map<int, double> free_from;
    for (const Json& event : evaclab("report " + fixture_path(name) + " --trace -").json()) {
      if (event["ph"] != "X") continue;
      double& end = free_from[event["tid"]];
      ASSERT_GE(event["ts"].get<double>(), end - 1e-6) << name << event;
      end = event["ts"].get<double>() + event["dur"].get<double>();
    }
    EXPECT_GE(free_from.size(), 3);
  }
}

TEST(ReportOnALog, TakesStdinAPipeAWindowAndLimits) {
  const std::string log = fixture_path("overload");
  const Json metrics = evaclab("report " + log + " --json -").json()["metrics"];
  EXPECT_EQ(evaclab("report - --json - <" + log).json()["metrics"], metrics);
  EXPECT_EQ(shell("gzip -dc " + log + " | evaclab report /dev/stdin --json -").json()["metrics"],
            metrics);
  EXPECT_EQ(shell("evaclab report " + log + " --json - | evaclab report /dev/stdin --csv -").status,
            0);
  EXPECT_EQ(evaclab("report " + log + " --warmup 100ms --duration 200ms --json -")
                .json()["metrics"]["run.seconds"],
            0.2);

  EXPECT_EQ(evaclab("report " + log + " --limit 'cycles.full<=0'").status, 0);
  const Finished broken =
      evaclab("report " + log + " --limit 'cycles.degenerated<=0' --limit 'latency.max<1s'");
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.out, AllOf(HasSubstr("it was 4"), HasSubstr("not measured")));
}

TEST(ReportOnALog, RefusesBadInputAndLosesNothing) {
  const TempFolder folder;
  folder.write("gc.log", fixture_text("g1"));
  folder.write("notes.txt", "no log\n");
  folder.write("kept", "kept");
  ASSERT_EQ(evaclab("report gc.log --json r.json", folder.path()).status, 0);
  for (const auto& [arguments, cause] : std::map<std::string, std::string>{
           {"notes.txt --trace kept", "no GC line"},
           {"gc.log notes.txt --json kept", "notes.txt has no GC line"},
           {"gc.log --trace gc.log", "overwrite"},
           {"gc.log ./gc.log", "twice"},
           {"gc.log r.json", "not both"},
           {"gc.log --fail-on-worse", "needs a comparison"},
           {"r.json --warmup 1s", "needs a GC log"}}) {
    const Finished refused = evaclab("report " + arguments, folder.path());
    EXPECT_EQ(refused.status, 2) << arguments;
    EXPECT_THAT(refused.err, HasSubstr(cause));
  }
  EXPECT_EQ(folder.read("kept"), "kept");
  EXPECT_EQ(folder.read("gc.log"), fixture_text("g1"));
}

TEST(ReportOnALog, OurOwnLogGivesTheRunsPausesAndCycles) {
  for (const std::string options : {"--param entries=100000 --pacing none",
                                    "--param live=30 --mode single --fault alloc-mark=0.3"}) {
    SCOPED_TRACE(options);
    const TempFolder folder;
    const Json run = run_result(
        "--workload cache --heap 32m --simulate --warmup 100ms --duration 300ms --gc-log " +
        folder / "gc.log " + options);
    const Json read = evaclab("report " + folder / "gc.log --json -").json();
    ASSERT_GT(run["metrics"]["cycles.degenerated"], 0);
    for (const auto& [name, value] : run["metrics"].items()) {
      if (name.starts_with("cycles.") || name.starts_with("failures.") || name == "pause.count" ||
          name == "bytes.evacuated") {
        EXPECT_EQ(read["metrics"].at(name), value) << name;
      } else if (name.starts_with("pause.")) {
        // The log rounds to a microsecond.
        EXPECT_NEAR(read["metrics"].at(name), value, 1e-6 + 0.002 * value.get<double>()) << name;
      }
    }
    EXPECT_EQ(read["causes"][0]["cause"], run["causes"][0]["cause"]);
    EXPECT_EQ(read["causes"][0]["cycles"], run["causes"][0]["cycles"]);
  }
}

}  // namespace
}  // namespace evaclab::testing
