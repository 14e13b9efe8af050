#include <gmock/gmock.h>

#include "harness/support/errors.hpp"
#include "tests/harness/engines/gc_log/logs.hpp"

namespace evaclab::testing {
namespace {

using namespace metric;
using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr double kMiB = 1 << 20;

auto pathology(const std::string& name, const std::string& evidence) {
  return AllOf(Field(&Pathology::name, name), Field(&Pathology::evidence, HasSubstr(evidence)));
}

auto cause(CauseKind which, std::uint64_t cycles, const std::string& advice) {
  return AllOf(Field(&Cause::cause, which), Field(&Cause::cycles, cycles),
               Field(&Cause::advice, HasSubstr(advice)));
}

TEST(GcLog, CountsThePausesThatGrepFinds) {
  for (const std::string& name : kFixtures) {
    SCOPED_TRACE(name);
    const std::string found =
        shell("gzip -dc " + fixture_path(name) +
              R"( | grep -E 'GC\([0-9]+\) ([YyO]: )?Pause .*ms$')"
              " | awk '{n++; t += $NF; if ($NF + 0 > m) m = $NF + 0} END {print n, t, m}'")
            .out;
    double count = 0;
    double total = 0;
    double longest = 0;
    std::istringstream(found) >> count >> total >> longest;
    const RunResult result = read_fixture(name);
    EXPECT_EQ(result.metrics[kPauseCount], count);
    EXPECT_NEAR(result.metrics[kPauseTotal].value(), total / 1e3, 1e-6);
    EXPECT_NEAR(result.metrics[kPauseMax].value(), longest / 1e3, 1e-9);
    EXPECT_EQ(result.log->extent.unknown_lines, 0);
    EXPECT_EQ(result.engine, EngineKind::Jvm);
  }
}

TEST(GcLog, TakesNoLiveSizeFromWhatAPausingCollectorMerelyRetains) {
  for (const char* name : {"g1", "parallel", "serial"}) {
    const RunResult result = read_fixture(name);
    EXPECT_EQ(result.metrics[kLive], std::nullopt) << name;
    EXPECT_THAT(result.log->lacks, Contains(Field(&Lack::what, "the live size"))) << name;
  }
}

TEST(GcLog, TakesTheLiveSizeFromWhatG1Marked) {
  for (const std::string summary :
       {"live: 110.03 MB / 34.38 %", "prev-live: 250.00 MB / 78.13 %  next-live: 110.03 MB"}) {
    const RunResult result = read_text(
        "[5.4s] GC(21) Pause Young (Concurrent Start) (G1 Evacuation Pause) 266M->240M(320M) "
        "5.0ms\n"
        "[5.5s] GC(22) ###   OLD  0x0ec200000-0x0ec300000    1048576     133472   UPDAT  328  2\n"
        "[5.5s] GC(22) ### SUMMARY  capacity: 320.00 MB  used: 255.00 MB / 79.69 %  " +
        summary + R"(
[5.5s] GC(22) Pause Remark 265M->255M(320M) 2.038ms
[5.8s] GC(22) ### SUMMARY  capacity: 320.00 MB  used: 267.00 MB / 83.44 %  live: 122.03 MB / 38.13 %
[5.8s] GC(22) Pause Cleanup 267M->267M(320M) 0.775ms
[5.8s] GC(22) Concurrent Mark Cycle 400.000ms
[5.9s] GC(23) Pause Young (Prepare Mixed) (G1 Evacuation Pause) 285M->272M(320M) 24.359ms
)");
    // 25 of the 110 were allocated during the marking.
    EXPECT_EQ(result.metrics[kLive], 85 * kMiB);
    EXPECT_EQ(result.log->live_basis, LiveBasis::Marking);
  }
}

TEST(GcLog, TakesTheLiveSizeFromOldMarkings) {
  const auto bootstrap = [](const std::string& number, const std::string& live_before) {
    return "Trigger (Old): Old has overgrown, live at end of previous OLD marking: " + live_before +
           "\n" +
           each_line(R"(Pause Init Mark (Young) 0.010ms
Pause Final Mark (Young) 0.020ms
Concurrent cleanup (Young) 170M->140M(256M) 0.010ms
Concurrent Final Roots 0.010ms
At end of Concurrent Bootstrap GC: Old generation used: 120M
)",
                     [&](const std::string& line) { return "GC(" + number + ") " + line + "\n"; });
  };
  const std::string marked = "Using Shenandoah\n" + bootstrap("1", "16M") +
                             R"(GC(1) Concurrent marking (Old) 50.000ms
GC(1) Old-Gen Collectable Garbage: 18M consolidated with free: 1024B, over 210 regions
GC(1) Old-Gen Immediate Garbage: 8M over 32 regions
GC(1) Pause Final Mark (Old) 0.020ms
GC(1) Concurrent cleanup (Old) 150M->142M(256M) 0.010ms
)";
  // The immediate garbage is part of the collectable.
  EXPECT_EQ(read_text(marked).metrics[kLive], (140 - 18) * kMiB);
  // The next trigger tells that 95 of old's 120 were live.
  EXPECT_EQ(read_text(marked + bootstrap("2", "95M")).metrics[kLive], (140 - 25) * kMiB);
}

TEST(GcLog, FindsTheTwinsAllocationRateAndLiveSize) {
  for (const std::string name :
       {"generational", "satb", "satb-17", "satb-21", "g1", "parallel", "serial"}) {
    SCOPED_TRACE(name);
    const Metrics metrics = read_fixture(name, {.warmup = 700ms}).metrics;
    EXPECT_NEAR(metrics[kAllocationRate].value() / kMiB, 150, 7.5);
    if (name != "generational" && !name.starts_with("satb")) continue;
    EXPECT_NEAR(metrics[kLive].value() / kMiB, 33, 3.3);
  }
  // ZGC counts whole pages of 2 MiB.
  const Metrics zgc = read_fixture("zgc", {.warmup = 700ms}).metrics;
  EXPECT_NEAR(zgc[kAllocationRate].value() / kMiB, 150, 15);
  EXPECT_NEAR(zgc[kLive].value() / kMiB, 33, 3.3);
}

TEST(GcLog, AgreesWithShenandoahsOwnCountsAtExit) {
  ASSERT_THAT(fixture_text("generational"),
              AllOf(HasSubstr("19 Successful Concurrent GCs"), HasSubstr("2 Completed Old GCs"),
                    HasSubstr(" 4 mixed")));
  const RunResult result = read_fixture("generational");
  EXPECT_EQ(result.metrics[kYoungCycles], 15);
  EXPECT_EQ(result.metrics[kMixedCycles], 4);
  EXPECT_EQ(result.metrics[kOldCycles], 2);
  EXPECT_EQ(*result.log->triggers.find("old-growth"), 2);
  EXPECT_EQ(result.config.heap, 128_MiB);
  EXPECT_EQ(result.log->jvm.region_size, 256_KiB);
  EXPECT_THAT(result.log->lacks, IsEmpty());
  EXPECT_THAT(result.causes, IsEmpty());
}

TEST(GcLog, ReadsAPlanACensusAndPacing) {
  const RunResult result = read_text(R"([0.010s] Using Shenandoah
[0.010s] Heap Region Size: 256K
[0.900s] Trigger (Young): Average GC time (44.52 ms) is above the time for instantaneous allocation rate (339 MB/s)
[0.900s] GC(0) Pause Init Mark (Young) 0.020ms
[0.950s] GC(0)  - age   1: prev       4000 bytes, curr       1000 bytes, mortality 0.75
[0.950s] GC(0) New tenuring threshold 2 (min 1, max 15)
[0.950s] GC(0) Adaptive CSet Selection for YOUNG. Max Evacuation: 6100K, Actual Free: 0B.
[0.950s] GC(0) Collectable Garbage: 30720K (60%), Immediate: 10240K (20%), 40 regions, CSet: 20480K (40%), 87 regions
[0.950s] GC(0) Evacuation Targets: YOUNG: 6000K, PROMOTE: 2192K, OLD: 0B, TOTAL: 8192K
[0.950s] GC(0) Pause Final Mark (Young) 0.100ms
[0.950s] GC(0) Concurrent cleanup (Young) 90M->80M(256M) 0.010ms
[0.960s] GC(0) Concurrent evacuation 10.000ms
[1.000s] GC(0) Pause Final Update Refs 0.030ms
[1.000s] GC(0) Concurrent cleanup (Young) 98M->70M(256M) 0.010ms
[1.000s] Pacing                            55400 us
[1.000s]    55 of    58 ms ( 93.9%): main
[1.000s]    55 of    58 ms ( 93.9%): <total>
)");
  // 90 before the first cleanup, and then 18 more, of which 8 are copies.
  EXPECT_EQ(result.metrics[kAllocated], 100 * kMiB);
  EXPECT_EQ(result.metrics[kEvacuated], 8 * kMiB);
  EXPECT_EQ(result.metrics[kBudgetLimitedCycles], 1);
  EXPECT_EQ(result.metrics[kPacingTotal], 0.0554);
  EXPECT_EQ(result.metrics[kTenuringMean], 2);
  EXPECT_NE(result.log->triggers.find("allocation-spike"), nullptr);
  EXPECT_THAT(result.log->ages, ElementsAre(AllOf(Field(&AgeRow::bytes, Bytes(1000)),
                                                  Field(&AgeRow::mortality, 0.75))));
  EXPECT_EQ(result.log->phases.at(LoggedPhase::Evacuate).total, 10ms);
  EXPECT_THAT(result.log->pathologies, ElementsAre(pathology("heavy-pacing", "55.4 ms")));
}

TEST(GcLogBudgets, DoNotBoundTheGlobalCycleOfAGenerationalHeap) {
  const RunResult result = read_text(R"([0.001s] Using Shenandoah
[0.001s] Mode: Generational
[0.001s] Heap Region Size: 1M
[1.000s] GC(0) Pause Init Mark (Global) 0.010ms
[1.000s] GC(0) Adaptive CSet Selection for GLOBAL. Max Young Evacuation: 600K, Max Old Evacuation: 0B, Actual Free: 200M.
[1.000s] GC(0) Collectable Garbage: 40M (90%), Immediate: 0B (0%), 0 regions, CSet: 40M (90%), 48 regions
[1.000s] GC(0) Evacuation Targets: YOUNG: 8M, PROMOTE: 0B, OLD: 0B, TOTAL: 8M
[1.000s] GC(0) Pause Final Mark (Global) 0.020ms
[1.000s] GC(0) Concurrent cleanup (Global) 90M->90M(256M) 0.010ms
[1.000s] GC(0) Concurrent evacuation 10.000ms
[1.000s] GC(0) Pause Final Update Refs 0.030ms
[1.000s] GC(0) Concurrent cleanup (Global) 98M->50M(256M) 0.010ms
)");
  EXPECT_EQ(result.metrics[metric::kEvacuated], 8 * kMiB);
  EXPECT_EQ(result.metrics[metric::kBudgetLimitedCycles], 0);
  EXPECT_FALSE(result.log->budgets.has_value());
}

TEST(GcLog, TellsFailedCopiesFromFailedAllocations) {
  const RunResult copies = read_fixture("failed-copies");
  EXPECT_EQ(copies.metrics[kEvacuationFailures], 7);
  EXPECT_EQ(copies.metrics[kAllocationFailures], 0);
  // Each failed again within its pause, and so became a full cycle too.
  EXPECT_EQ(copies.metrics[kYoungCycles], 7);
  EXPECT_EQ(copies.metrics[kDegeneratedCycles], 7);
  EXPECT_EQ(copies.metrics[kFullCycles], 7);
  EXPECT_THAT(copies.causes,
              ElementsAre(cause(CauseKind::ReserveSpent, 7, "-XX:ShenandoahEvacWaste=2.0")));
  EXPECT_THAT(copies.log->pathologies, Contains(pathology("hidden-full-cycles", "7 cycles")));

  const RunResult allocations = read_fixture("overload");
  EXPECT_EQ(allocations.metrics[kEvacuationFailures], 0);
  EXPECT_EQ(allocations.metrics[kAllocationFailures], 4);
  EXPECT_THAT(allocations.causes,
              ElementsAre(cause(CauseKind::LateTrigger, 4, "-XX:MaxHeapSize=96m")));

  EXPECT_THAT(read_fixture("humongous").causes,
              Contains(Field(&Cause::cause, CauseKind::NoContiguousSpace)));
}

TEST(GcLog, NamesMixedCyclesThatCollectNothing) {
  EXPECT_THAT(read_fixture("futile-mixed").log->pathologies,
              Contains(pathology("futile-mixed-cycles", "tails of regions")));
  EXPECT_THAT(read_text(plain_gc_lines(fixture_text("futile-mixed"))).log->pathologies,
              Contains(pathology("futile-mixed-cycles", "collected none")));
}

TEST(GcLog, GivesFullPausesOfOtherCollectorsTheirCauses) {
  const RunResult result = read_text(
      R"([1.0s] GC(7) Pause Young (Mixed) (G1 Evacuation Pause) (Evacuation Failure: Allocation) 120M->124M(128M) 11.649ms
[1.2s] GC(8) Pause Full (G1 Compaction Pause) 127M->71M(128M) 52.727ms
[1.4s] GC(9) Pause Full (G1 Compaction Pause) 127M->120M(128M) 60.000ms
[1.6s] GC(10) Pause Full (System.gc()) 121M->50M(128M) 40.000ms
)");
  EXPECT_EQ(result.log->jvm.collector, JvmCollector::G1);
  EXPECT_THAT(result.causes,
              ElementsAre(cause(CauseKind::ReserveSpent, 1, "G1ReservePercent"),
                          cause(CauseKind::OldFull, 1, "InitiatingHeapOccupancyPercent"),
                          cause(CauseKind::HeapFull, 1, "MaxHeapSize=256m"),
                          cause(CauseKind::Requested, 1, "ExplicitGCInvokesConcurrent")));
  EXPECT_EQ(result.metrics[kLive], 50 * kMiB);
  EXPECT_EQ(result.metrics[kAllocated], (3 + 56 + 1) * kMiB);
}

TEST(GcLog, CountsTheStallsOfZgc) {
  const RunResult result = read_text(R"([0.464s] Allocation Stall (pool (1)) 5.500ms
[0.466s] GC(8) Minor Collection (Allocation Rate) 112M(88%)->122M(95%) 0.019s
[0.471s] Allocation Stall (main) 0.500ms
)");
  EXPECT_EQ(result.metrics[kAllocationFailures], 2);
  EXPECT_EQ(result.metrics[kStallTotal], 0.006);
  EXPECT_EQ(result.metrics[kYoungCycles], 1);
}

TEST(GcLog, LeavesOutWhatTheLogLacksAndNamesTheSetting) {
  const auto setting = [](const std::string& text) {
    return Field(&Lack::setting, HasSubstr(text));
  };
  const RunResult shenandoah =
      read_text(plain_gc_lines(fixture_text("generational")), {.warmup = 700ms});
  for (const Metric metric :
       {kMixedCycles, kPacingTotal, kEvacuated, kPromoted, kTenuringMean, kSafepointMax,
        kBudgetLimitedCycles, kStallTotal, kMmu10ms, kGcCpu, kLabWaste, kOpsCount}) {
    EXPECT_EQ(shenandoah.metrics[metric], std::nullopt) << metric.name();
  }
  EXPECT_NEAR(shenandoah.metrics[kAllocationRate].value() / kMiB, 150, 7.5);
  EXPECT_THAT(shenandoah.log->lacks,
              AllOf(Contains(setting("gc+ergo")), Contains(setting("gc+stats")),
                    Contains(setting("gc+age=debug"))));

  const RunResult zgc = read_text(plain_gc_lines(fixture_text("zgc")));
  EXPECT_EQ(zgc.metrics[kPauseCount], std::nullopt);
  EXPECT_EQ(zgc.metrics[kYoungCycles], read_fixture("zgc").metrics[kYoungCycles]);
  EXPECT_THAT(zgc.log->lacks, Contains(setting("gc+phases")));
}

TEST(GcLog, MeasuresTheWindowAlone) {
  const RunResult all = read_fixture("g1");
  const RunResult first = read_fixture("g1", {.duration = 2s});
  const RunResult rest = read_fixture("g1", {.warmup = 2s});
  EXPECT_EQ(first.metrics[kRunSeconds], 2);
  EXPECT_EQ(rest.before_window[kPauseCount], first.metrics[kPauseCount]);
  for (const Metric metric : {kPauseCount, kYoungCycles, kAllocated, kPromoted}) {
    EXPECT_GT(first.metrics[metric], 0);
    EXPECT_NEAR(*first.metrics[metric] + *rest.metrics[metric], *all.metrics[metric], 0.9)
        << metric.name();
  }
  EXPECT_THROW(read_fixture("g1", {.warmup = 1min}), UsageError);
  EXPECT_EQ(read_fixture("g1", {.warmup = 1min, .lifetime = 2min}).metrics[kPauseCount], 0);
}

}  // namespace
}  // namespace evaclab::testing
