#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "harness/engines/timeline/thinned.hpp"
#include "harness/engines/timeline/timeline_recorder.hpp"
#include "harness/reports/html/page.hpp"
#include "heap/base/random.hpp"
#include "tests/harness/reports/browser.hpp"
#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::Contains;
using ::testing::HasSubstr;

TEST(Thinned, KeepsEverythingThatFitsInOrderOfTime) {
  Thinned<int> series(20);
  for (int event = 19; event >= 0; --event) series.add(event / 2 * 1ms, 0, event);
  EXPECT_FALSE(series.thinned());
  EXPECT_EQ(series.entries().size(), 20U);
  EXPECT_TRUE(std::ranges::is_sorted(series.entries(), {}, &Thinned<int>::Entry::time));
}

TEST(Thinned, KeepsTheWorstEventsEvenWhenTheyAreNeighbours) {
  Thinned<int> series(100);
  for (int event = 0; event < 50'000; ++event) {
    const bool bad = event >= 700 && event < 710;
    series.add(event * 1ms, bad ? 100 : event % 7, event);
  }
  std::vector<int> kept;
  for (const auto& entry : series.entries()) kept.push_back(entry.event);
  EXPECT_LE(kept.size(), 100U);
  for (int bad = 700; bad < 710; ++bad) EXPECT_THAT(kept, Contains(bad));
}

TEST(Thinned, CoversQuietStretchesBesideBadOnes) {
  Thinned<int> series(100);
  for (int event = 0; event < 50'000; ++event) series.add(event * 1ms, event, event);
  Duration previous{};
  for (const auto& entry : series.entries()) {
    EXPECT_LE(entry.time - std::exchange(previous, entry.time), 4s);
  }
  EXPECT_EQ(previous, 49'999ms);
}

constexpr std::uint64_t kLongRunCycles = 100'000;
constexpr std::uint64_t kWorstCycle = 61'803;

/// Fills every series of the timeline, on a heap with the most regions that are drawn.
class LongRun {
 public:
  RunResult result() {
    recorder_.start(now_);
    recorder_.open_window(now_);
    for (std::uint64_t cycle = 0; cycle < kLongRunCycles; ++cycle) play(cycle);
    return {{}, {.timeline = recorder_.timeline()}};
  }

 private:
  /// Many digits, as in real times and sizes, and no pattern that thinning could favour.
  std::uint64_t noise(std::uint64_t limit) { return limit / 2 + random_.below(limit / 2); }

  void play(std::uint64_t number) {
    CycleRecord cycle{.id = CycleId{number}, .degenerated = true, .start = now_};
    const HeapSnapshot full{
        .young = {.capacity = RegionCount(4096), .used = Bytes(noise(900'000'000))}};
    HeapSnapshot emptied = full;
    emptied.young.used = full.young.used / 4;

    // The three worst pauses are neighbours, so that no stretch's worst would stand for them all.
    const bool worst = number >= kWorstCycle && number < kWorstCycle + 3;
    const Duration pause =
        worst ? 351ms + (number - kWorstCycle) * 1ms : Duration(noise(2'000'000));
    const Instant start = std::exchange(now_, now_ + pause);
    recorder_.on_phase({cycle.id, cycle.kind, Phase::Degenerated, start, now_, pause / 9,
                        DegenerationPoint::Mark, full, emptied});
    recorder_.on_phase(
        {cycle.id, cycle.kind, Phase::InitMark, start, start + Duration(noise(90'000))});
    for (const DelayKind kind : all_of<DelayKind>()) {
      recorder_.on_delay({MutatorId{7}, kind, start, start + Duration(noise(900'000))});
    }

    cycle.failure = Failure{.size = 24_KiB};
    cycle.phase_times[Phase::Degenerated] = pause;
    cycle.tenuring_threshold = Age(noise(14));
    for (Cohort& cohort : cycle.census.emplace().cohorts) cohort.words = Words(noise(9'000'000));
    for (Balance& budget : cycle.budgets.values) {
      budget = {.reserved = 50_MiB, .copied = Bytes(noise(40'000'000)), .stranded = 100_KiB};
    }
    recorder_.on_cycle(cycle);

    now_ += 30ms;
    latency_.clear();
    latency_.record(Duration(noise(2000)));
    recorder_.on_sample(
        {.time = now_, .heap = {{}, full}, .regions = regions_, .latency = latency_});
  }

  TimelineRecorder recorder_{Mode::Generational};
  Random random_{1};
  Instant now_;
  Histogram latency_;
  std::vector<RegionSample> regions_{4096, {.kind = RegionKind::Regular, .used = 100_KiB}};
};

TEST(LongRunPage, HundredThousandCyclesStayUnderFiveMegabytesWithTheirWorstPauses) {
  const RunResult result = LongRun().result();
  const Timeline& timeline = *result.timeline;
  EXPECT_EQ(timeline.failure_causes.at(FailureCause::LateTrigger), kLongRunCycles);
  EXPECT_GT(timeline.frames.back().time, 0.95 * timeline.seconds);

  const std::string html = html_page(result);
  EXPECT_LT(html.size(), 5'000'000U);
  const OpenedPage page = open_page(html);
  for (const char* pause : {"61803, 351 ms", "61804, 352 ms", "61805, 353 ms"}) {
    EXPECT_THAT(page.tooltips, HasSubstr(std::string("degenerated pause of cycle ") + pause));
  }
  EXPECT_THAT(page.text, HasSubstr("of 100,000 evacuating cycles are drawn"));
  EXPECT_THAT(page.charts, Contains("Age census with the tenuring threshold"));
}

TEST(LongRunPage, OfARealCollectorHoldsItsLongestPause) {
  const TempFolder folder;
  const Finished run = evaclab(
      "run --workload cache --heap 2m --param live=2 --heuristic aggressive --simulate --rate 2000 "
      "--warmup 0s --duration 4s --limit 'cycles.young>=10000' --html page.html",
      folder.path());
  ASSERT_EQ(run.status, 0) << run.out << run.err;
  const std::string html = folder.read("page.html");
  EXPECT_LT(html.size(), 5'000'000U);

  const std::string data = html.substr(html.find(R"({"simulated")"));
  const Json result = Json::parse(data.substr(0, data.find("</script>")))["document"];
  double longest = 0;
  for (const char* series : {"pauses", "rescue-pauses"}) {
    for (const Json& pause : result["timeline"][series]) {
      if (pause["measured"] == true) longest = std::max<double>(longest, pause["seconds"]);
    }
  }
  EXPECT_EQ(longest, result["metrics"]["pause.max"]);
}

}  // namespace
}  // namespace evaclab::testing
