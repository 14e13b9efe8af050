#include <algorithm>

#include "harness/measure/measurements.hpp"
#include "harness/metrics/limit.hpp"
#include "harness/run/recorder.hpp"
#include "heap/base/random.hpp"
#include "tests/harness/refusals.hpp"

namespace evaclab {
namespace {

Instant at_ms(std::uint64_t time) { return Instant(std::chrono::milliseconds(time)); }

TEST(Histogram, PercentilesAreWithinAThousandthOfTheSortedValues) {
  Random random(1);
  std::vector<Duration> values(1000);
  std::array<Histogram, 2> halves;
  for (Duration& value : values) {
    value = Duration(random.next() >> random.between(20, 63));
    halves[random.below(2)].record(value);
  }
  halves[0].add(halves[1]);
  std::ranges::sort(values);
  for (std::size_t rank = 1; rank <= values.size(); ++rank) {
    const Duration found = halves[0].percentile(static_cast<double>(rank) / 10);
    ASSERT_GE(found, values[rank - 1]) << rank;
    ASSERT_LE(found, values[rank - 1] + values[rank - 1] / 1000) << rank;
  }
  EXPECT_EQ(halves[0].percentile(100), values.back());
}

TEST(Limit, ReadsTheBoundInTheMetricsUnit) {
  EXPECT_EQ(Limit::parse("pause.max<10ms").bound, 0.01);
  EXPECT_EQ(Limit::parse(" Bytes.Live <= 1.5k ").bound, 1536);
  EXPECT_EQ(Limit::parse("bytes.allocated-per-second>1m/s").bound, 1 << 20);
  EXPECT_EQ(Limit::parse("mmu.10ms>=50%").bound, 0.5);
  EXPECT_THAT(refusal_of([] { Limit::parse("pause.max<10"); }), HasSubstr("not a time"));
  EXPECT_THAT(refusal_of([] { Limit::parse("mmu.10ms>50"); }), HasSubstr("0 to 1"));
}

TEST(Limit, EachRelationHoldsOnItsOwnSide) {
  for (const auto& [sign, expected] :
       {std::pair("<", "100"), {"<=", "110"}, {"==", "010"}, {">=", "011"}, {">", "001"}}) {
    const Limit limit = Limit::parse(std::string("cycles.full") + sign + "1");
    std::string found;
    for (const double value : {0, 1, 2}) found += limit.holds(value) ? '1' : '0';
    EXPECT_EQ(found, expected) << sign;
  }
}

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
  EXPECT_EQ(tally.metrics().at("cycles.young"), 1);
  EXPECT_EQ(tally.metrics().at("cycles.full"), 2);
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
  Recorder recorder{{&measurements}, 1, {}};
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
  EXPECT_EQ(metrics.at("pause.count"), 2);
  EXPECT_EQ(metrics.at("pause.max"), 0.029);
  EXPECT_EQ(metrics.at("run.seconds"), 0.09);
  EXPECT_EQ(metrics.at("bytes.allocated"), 90);
  EXPECT_EQ(measurements.unmeasured.pauses().count(), 1);
}

TEST_F(Window, EndsAtTheLastEventOfAnAbandonedRun) {
  sample(10);
  recorder.open_window(at_ms(10));
  recorder.on_delay({MutatorId{}, DelayKind::Stall, at_ms(20), at_ms(60)});

  const Metrics metrics = finish();
  EXPECT_EQ(metrics.at("run.seconds"), 0.05);
  EXPECT_EQ(metrics.at("failures.allocation"), 1);
  EXPECT_EQ(metrics.at("mmu.10ms"), 0);
  EXPECT_FALSE(metrics.contains("mmu.100ms"));
}

}  // namespace
}  // namespace evaclab
