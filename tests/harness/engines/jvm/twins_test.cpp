#include <fmt/core.h>

#include "tests/harness/engines/jvm/jdks.hpp"

namespace evaclab::testing {
namespace {

const std::string kOnAnyJvm = " --java " + kAnyJava + " -XX:+UseSerialGC ";

class TwinOf : public ::testing::TestWithParam<const char*> {};

TEST_P(TwinOf, ComputesAndAllocatesWhatItsWorkloadDoes) {
  const std::string load =
      std::string("--heap 48m --warmup 0s --rate 0 --seed 11 --workload ") + GetParam();
  const Json ours = run_result(load);
  const Json twin = run_result(load + kOnAnyJvm);
  EXPECT_EQ(twin["engine"], "jvm");
  EXPECT_EQ(twin["checksum"], ours["checksum"]);
  EXPECT_EQ(twin["config"]["params"], ours["config"]["params"]);
  EXPECT_EQ(twin["metrics"]["ops.count"], ours["metrics"]["ops.count"]);
  if (ours["config"]["workload"] != "churn") return;
  const double allocated = ours["metrics"]["bytes.allocated"];
  EXPECT_NEAR(twin["metrics"]["bytes.allocated"], allocated, allocated / 100);
}

#define CHURN "churn --ops 6000 --threads 3 --param mid-lifetime=100ms "
INSTANTIATE_TEST_SUITE_P(
    Each, TwinOf,
    ::testing::Values(
        "cache --ops 3000 --param entries=5000 --param batch=7 --param replace=0.3 "
        "--param temporaries=11",
        "trees --ops 2 --threads 2 --param long-lived-depth=10 --param max-depth=4",
        CHURN "--param shape=flat --param skew=0.7 --param set-up-garbage=0.5",
        CHURN "--param shape=list --param leak-rate=1 --param schedule=ramp",
        CHURN "--param shape=tree --param schedule=step --param idle-level=0.2",
        CHURN "--param shape=fifo --param schedule=square --param schedule-period=300ms",
        CHURN "--param shape=random --param large-share=0.1 --param large-size=1m",
        CHURN "--param rate-profile='2 0.5 7' --param live-profile='0.1 0.9 0.4' "
              "--param profile-step=150ms --param clump-period=3ms --param keep-pace=on "
              "--param dense-share=0.6 --param dense-period=40ms --param hot-share=0.3",
        CHURN "--param min-size=16 --param max-size=40 --param garbage-size=100 --param live=5"));
#undef CHURN

TEST(Twin, AnOpenLoopChargesItsBacklogToLatency) {
  // Far more than can be served. The oldest request that is missed was due near the start.
  const Json metrics = run_result(
      "--workload trees --param long-lived-depth=4 --heap 64m "
      "--rate 100000 --warmup 0s --duration 300ms" +
      kOnAnyJvm)["metrics"];
  EXPECT_LT(metrics["ops.count"], 3000);
  EXPECT_GT(metrics["ops.missed"], 25000);
  EXPECT_GT(metrics["latency.p99.9"], 0.25);
}

TEST(Twin, RunsOutOfMemoryInTheJvmsWords) {
  const Json result = run_result("--heap 16m --param live=150" + kOnAnyJvm, 3);
  EXPECT_EQ(result["outcome"], "out-of-memory");
  EXPECT_THAT(result["message"], HasSubstr("OutOfMemoryError: Java heap space"));
}

TEST(Twin, ThatMakesNoProgressIsAHang) {
  const Json result = run_result(
      "--workload cache --param entries=10 --param temporaries=2000000000 "
      "--param batch=2000000000 --heap 16m --warmup 0s --watchdog 1s" +
          kOnAnyJvm,
      4);
  EXPECT_EQ(result["outcome"], "hang");
  EXPECT_THAT(result["message"], HasSubstr("--watchdog"));
}

TEST(Twin, ThatWasSuspendedWithEvaclabIsNoHang) {
  const Finished finished =
      shell("evaclab run --heap 32m --warmup 0s --ops 7500 --watchdog 1s" + kOnAnyJvm +
            "& ours=$!; sleep 1; children() { cat /proc/$1/task/$1/children; }; "
            "all=\"$ours $(children $(children $ours))\"; kill -STOP $all; "
            "sleep 1.2; kill -CONT $ours; sleep 0.1; kill -CONT $all; wait $ours");
  EXPECT_EQ(finished.status, 0) << finished.out;
}

TEST(Twin, OnG1LogsWhatWasMarkedOnlyIfThatIsWanted) {
  const std::string load = "--java " + kAnyJava +
                           " -XX:+UseG1GC -XX:+ExplicitGCInvokesConcurrent --heap 64m --warmup 0s "
                           "--jvm-flag=-Devaclab.collect=true --ops 10 --param live-size=30m ";
  EXPECT_FALSE(run_result(load)["metrics"].contains("bytes.live"));
  EXPECT_NEAR(run_result(load + "--limit 'bytes.live<=1g'")["metrics"]["bytes.live"], 31 << 20,
              3 << 20);
}

TEST(Twin, IsRefusedWhereThereIsNone) {
  expect_refusal("run --workload warehouse" + kOnAnyJvm, "has no Java twin");
  expect_refusal("run --workload cache --param entries=2147483648" + kOnAnyJvm,
                 "too large for Java");
  expect_refusal("run java App", "after two dashes");
  expect_refusal("run --java /no/such/java", "/no/such/java");
  expect_refusal("run --java /bin/true", "no HotSpot JVM");
}

using TwinOnJdk25 = PinnedJdks;

TEST_F(TwinOnJdk25, UsesGenerationalShenandoahInAFixedHeap) {
  const TempFolder folder;
  const Json result = run_result("--java " + java_of(25) +
                                 " -Xmx64m --param allocation-rate=200 --warmup 300ms "
                                 "--duration 700ms --gc-log " +
                                 folder / "gc.log" + " --hlog " + folder / "run.hlog");
  EXPECT_THAT(java_command(result), IsSupersetOf({"-XX:+UseShenandoahGC", "-Xmx64m", "-Xms64m",
                                                  "-XX:ShenandoahGCMode=generational"}));
  EXPECT_THAT(result["build"], HasSubstr("25.0.2"));
  EXPECT_EQ(result["config"]["params"]["live-size"], (64 << 20) * 4 / 10);
  const Json& metrics = result["metrics"];
  EXPECT_NEAR(metrics["ops.count"].get<int>() + metrics["ops.missed"].get<int>(), 3500, 1);
  for (const char* name :
       {"cycles.young", "pause.max", "gc.cpu", "latency.p99", "memory.peak-rss"}) {
    EXPECT_GT(metrics.at(name), 0) << name;
  }
  EXPECT_THAT(folder.read("run.hlog"),
              AllOf(HasSubstr("\nTag=pause,"), ::testing::ContainsRegex("\n[0-9.,]+,HIST")));
  EXPECT_THAT(folder.read("gc.log"),
              ::testing::ContainsRegex("s\\]\\[info\\]\\[gc *\\] Using Shen"));
}

TEST_F(TwinOnJdk25, AllocatesWhatWeDoInItsLayout) {
  const std::string cache = "cache --ops 20000 --param entries=5000";
  const std::string trees = "trees --ops 1 --param long-lived-depth=4 --param max-depth=4";
  const std::string churn =
      "churn --ops 9000 --param min-size=16 --param max-size=40 --param live=5";
  for (const auto& [workload, options, flag] : std::vector<std::array<std::string, 3>>{
           {cache, "standard", "-XX:-UseCompactObjectHeaders"},
           {cache, "compact", "-XX:+UseCompactObjectHeaders"},
           {churn, "standard", "-XX:-UseCompactObjectHeaders"},
           {trees, "standard --compressed-refs off", "-XX:-UseCompressedOops"}}) {
    const std::string load = "--heap 48m --warmup 0s --rate 0 --workload " + workload;
    const Json ours = run_result(fmt::format("{} --layout {}", load, options));
    const Json twin =
        run_result(fmt::format("{} -XX:+UseSerialGC --java {} {}", load, java_of(25), flag));
    EXPECT_EQ(twin["checksum"], ours["checksum"]) << workload << flag;
    const double allocated = ours["metrics"]["bytes.allocated"];
    EXPECT_NEAR(twin["metrics"]["bytes.allocated"], allocated, allocated / 500) << workload << flag;
  }
}

TEST_F(TwinOnJdk25, AnOlderJdkSaysWhatItLacks) {
  expect_refusal("run --java " + java_of(21), "Generational Shenandoah needs");
  const Json result =
      run_result("--mode single --heap 32m --warmup 0s --ops 10 --java " + java_of(17));
  EXPECT_EQ(result["log"]["jvm"]["collector"], "Shenandoah");
}

TEST_F(TwinOnJdk25, ShowsWhatTheWasteFactorCures) {
  const auto failures = [](const std::string& waste) -> double {
    return run_result("evac-waste --java " + java_of(25) +
                      " -XX:-ShenandoahEvacReserveOverflow --ops 5000 --evac-waste " +
                      waste)["metrics"]["failures.evacuation"];
  };
  EXPECT_GT(failures("1.2"), 2 * failures("2.0"));
}

}  // namespace
}  // namespace evaclab::testing
