#include <algorithm>

#include "harness/engines/measure/measurements.hpp"
#include "harness/engines/measure/recorder.hpp"
#include "harness/engines/timeline/timeline_recorder.hpp"
#include "harness/model/json/documents.hpp"
#include "heap/base/random.hpp"
#include "tests/harness/refusals.hpp"
#include "tests/support/program.hpp"

namespace evaclab {
namespace {

Instant at_ms(std::uint64_t time) { return Instant(std::chrono::milliseconds(time)); }

TEST(Utilisation, AgreesWithCountingEveryMillisecond) {
  constexpr std::size_t kLength = 9000;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Random random(seed);
    Utilisation utilisation;
    // The first track is the pauses. An event is reported when it ends.
    std::array<std::vector<int>, 3> lost;
    std::array<std::size_t, 3> free_since{};
    lost.fill(std::vector<int>(kLength));
    for (std::size_t now = 1; now < kLength; ++now) {
      const std::size_t track = random.below(60 * (seed + 1));
      if (track >= lost.size()) continue;
      const std::size_t start =
          now - random.below(std::min(now - free_since[track], 3 + seed * seed));
      std::fill(&lost[track][start], &lost[track][now], 1);
      free_since[track] = now;
      if (track == 0) {
        utilisation.add_pause(at_ms(start), at_ms(now));
      } else {
        utilisation.add_delay(static_cast<MutatorId>(track), at_ms(start), at_ms(now));
      }
    }

    const auto shares = utilisation.shares();
    for (std::size_t i = 0; i < shares.size(); ++i) {
      const auto window = static_cast<std::size_t>(Utilisation::kWindows[i].count());
      int worst = 0;
      for (const std::vector<int>& own : lost) {
        int sum = 0;
        for (std::size_t now = 0; now < kLength; ++now) {
          sum += own[now] | lost[0][now];
          if (now >= window) sum -= own[now - window] | lost[0][now - window];
          worst = std::max(worst, sum);
        }
      }
      EXPECT_NEAR(shares[i], 1 - worst / static_cast<double>(window), 1e-9)
          << seed << " " << window;
    }
  }
}

TEST(Series, KeepsATrendInBoundedMemory) {
  Series series;
  for (int i = 0; i < 100'000; ++i) series.add(i, 3.0 * i);
  const auto points = series.points();
  EXPECT_LE(points.size(), Series::kMostPoints);
  EXPECT_GE(points.size(), Series::kMostPoints / 2);
  EXPECT_GT(points.back().first, 99'000);
  for (const auto& [time, value] : points) EXPECT_DOUBLE_EQ(value, 3 * time);
}

TEST(Tally, CountsAFailureOnceWhateverItLedTo) {
  const Failure failure{.cause = FailureCause::OldFull};
  Tally tally;
  tally.add_cycle({.degenerated = true, .failure = failure});
  tally.add_cycle({.kind = CycleKind::Full, .trigger = {.rule = "upgrade"}, .failure = failure});
  tally.add_cycle({.abandoned = true, .failure = failure});
  tally.add_cycle({.kind = CycleKind::Full, .failure = failure});
  EXPECT_EQ(tally.causes()[FailureCause::OldFull], 2);
  EXPECT_EQ(tally.metrics()[metric::kYoungCycles], 1);
  EXPECT_EQ(tally.metrics()[metric::kFullCycles], 2);
}

class Window : public ::testing::Test {
 protected:
  void sample(std::uint64_t time) { recorder.add_sample(at_ms(time), {}, {}, {Bytes(time)}); }
  void pause(std::uint64_t start, std::uint64_t end) {
    recorder.on_phase({.phase = Phase::Full, .start = at_ms(start), .end = at_ms(end)});
  }
  Metrics finish() {
    recorder.finish();
    return measurements.metrics({});
  }

  Measurements measurements;
  Recorder recorder{{&measurements}, 1, false, {}};
};

TEST_F(Window, TakesInThePauseThatIsReportedAfterItsEnd) {
  pause(1, 9);
  sample(10);
  recorder.open_window(at_ms(10));
  pause(20, 21);
  sample(100);
  recorder.close_window(at_ms(100));
  pause(70, 99);
  pause(101, 200);
  sample(300);

  const Metrics metrics = finish();
  EXPECT_EQ(metrics[metric::kPauseCount], 2);
  EXPECT_EQ(metrics[metric::kPauseMax], 0.029);
  EXPECT_EQ(metrics[metric::kRunSeconds], 0.09);
  EXPECT_EQ(metrics[metric::kAllocated], 90);
  EXPECT_EQ(measurements.unmeasured.pauses().count(), 1);
}

TEST_F(Window, EndsAtTheLastEventOfAnAbandonedRun) {
  sample(10);
  recorder.open_window(at_ms(10));
  recorder.on_delay({MutatorId{}, DelayKind::Stall, at_ms(20), at_ms(60)});

  const Metrics metrics = finish();
  EXPECT_EQ(metrics[metric::kRunSeconds], 0.05);
  EXPECT_EQ(metrics[metric::kAllocationFailures], 1);
  EXPECT_EQ(metrics[metric::kMmu10ms], 0);
  EXPECT_FALSE(metrics[metric::kMmu100ms]);
}

/// The result that a short run with a cycle on each side of the window's start writes.
std::string written_by_listeners(const std::array<std::size_t, 3>& order) {
  const testing::TempFolder folder;
  Measurements measurements;
  TimelineRecorder timeline(Mode::Generational);
  const std::unique_ptr<RunListener> writer = result_writer(folder / "r.json");
  const std::array<RunListener*, 3> all = {&measurements, &timeline, writer.get()};
  Recorder recorder({all[order[0]], all[order[1]], all[order[2]]}, 0, false, {});
  recorder.begin(at_ms(1000));
  recorder.on_cycle({.start = at_ms(1001), .end = at_ms(1002)});
  recorder.add_sample(at_ms(1010), {}, {}, {});
  recorder.open_window(at_ms(1010));
  recorder.on_cycle({.start = at_ms(1020), .end = at_ms(1030)});
  recorder.finish();
  RunResult result{{}, {.machine = Machine(), .timeline = timeline.timeline()}};
  measurements.describe(result, {}, {});
  recorder.publish(result);
  return folder.read("r.json");
}

TEST(Listeners, GiveTheSameResultInAnyOrder) {
  std::array<std::size_t, 3> order = {0, 1, 2};
  const std::string first = written_by_listeners(order);
  EXPECT_THAT(first, HasSubstr(R"("measured":false,"start":0.001)"));
  EXPECT_THAT(first, HasSubstr(R"("measured":true,"start":0.02)"));
  while (std::ranges::next_permutation(order).found) EXPECT_EQ(written_by_listeners(order), first);
}

}  // namespace
}  // namespace evaclab
