#include <gtest/gtest.h>

#include "policies/testing.hpp"

namespace evaclab::imaginary {
namespace {

using namespace std::chrono_literals;

/// A heap of 1000 regions, whose clock and allocation the test moves on.
class JdkClockwork {
 public:
  explicit JdkClockwork(Preset preset = Preset::Jdk25, Mode mode = Mode::Generational)
      : policies_(policies_with(preset_settings(preset, mode), mode)),
        kind_(mode == Mode::Generational ? CycleKind::Young : CycleKind::Global) {
    rule_with(1000);
  }

  void pass(Duration time, double regions_a_second) {
    now.now += time;
    now.heap.allocated += regions(regions_a_second * to_seconds(time));
  }
  CycleRecord cycle(Duration length, double regions_a_second = 0) {
    CycleRecord record{.kind = kind_, .start = now.now, .before = now.heap};
    pass(length, regions_a_second);
    record.end = now.now;
    record.after = now.heap;
    return record;
  }
  void observe(const CycleRecord& record) {
    trigger().observe(record);
    trigger().sample(now);
  }
  void learn(Duration length) {
    for (int i = 0; i < 5; ++i) observe(cycle(length));
  }
  std::string rule_with(double free_regions) {
    now.heap.mutator_available = regions(free_regions);
    trigger().sample(now);
    return trigger().decide(now).value_or(Trigger{}).rule;
  }
  TriggerPolicy& trigger() const { return *policies_.trigger; }

  TriggerSnapshot now{.heap = heap_of(generation(1000, 0), {})};

 private:
  Policies policies_;
  CycleKind kind_;
};

TEST(JdkTrigger, LearnsByTheWholeHeapButKeepsAMinimumOfYoungAsItIsNow) {
  JdkClockwork heap;
  heap.now.heap.young = generation(500, 0);
  heap.now.heap.old = generation(500, 0);
  EXPECT_EQ(heap.rule_with(699), "learning");
  heap.learn(1ms);
  EXPECT_EQ(heap.rule_with(51), "");
  EXPECT_EQ(heap.rule_with(49), "min-free");
}

TEST(JdkTrigger, CyclesWithinTheSamplingPeriodHideTheRateFromJdk25Only) {
  for (const Preset preset : {Preset::Jdk25, Preset::Jdk27}) {
    JdkClockwork heap(preset);
    for (int i = 0; i < 20; ++i) heap.observe(heap.cycle(50ms, 10'000));
    EXPECT_EQ(heap.rule_with(300).empty(), preset == Preset::Jdk25);
  }
}

TEST(JdkTrigger, FiresWhenACycleAtTheSampledRateWouldUseTheHeadroom) {
  JdkClockwork heap;
  for (int i = 0; i < 20; ++i) heap.observe(heap.cycle(200ms, 1000));
  EXPECT_EQ(heap.rule_with(251), "");
  EXPECT_EQ(heap.rule_with(249), "allocation-rate");
  heap.now.heap.young = generation(1000, 600);
  EXPECT_NEAR(heap.trigger().runway(heap.now).value() / regions(1), 150, 0.01);
}

TEST(JdkTrigger, OnlyJdk27AndSatbsFullCyclesArePenalised) {
  const auto is_penalised = [](Preset preset, Mode mode, bool full) {
    JdkClockwork heap(preset, mode);
    for (int i = 0; i < 20; ++i) heap.observe(heap.cycle(200ms, 1000));
    for (int i = 0; i < 20; ++i) heap.rule_with(1000);
    CycleRecord failed = heap.cycle(200ms, 1000);
    failed.degenerated = !full;
    if (full) failed.kind = CycleKind::Full;
    heap.observe(failed);
    return !heap.rule_with(300).empty();
  };
  EXPECT_FALSE(is_penalised(Preset::Jdk25, Mode::Generational, false));
  EXPECT_FALSE(is_penalised(Preset::Jdk25, Mode::Generational, true));
  EXPECT_FALSE(is_penalised(Preset::Jdk25, Mode::Single, false));
  EXPECT_TRUE(is_penalised(Preset::Jdk25, Mode::Single, true));
  EXPECT_TRUE(is_penalised(Preset::Jdk27, Mode::Generational, false));
}

TEST(JdkTrigger, OldIsMarkedAtHalfMoreThanItsGuessAndThenAtAQuarterMore) {
  JdkClockwork heap;
  heap.learn(1ms);
  const auto rule_at = [&](double old_regions, CycleKind kind = CycleKind::Young) {
    heap.now.heap.old.used = regions(old_regions);
    CycleRecord cycle = heap.cycle(1ms);
    cycle.kind = kind;
    cycle.collected_regions[Generation::Young] = RegionCount(1);
    heap.observe(cycle);
    return heap.rule_with(900);
  };
  EXPECT_EQ(rule_at(99), "");
  EXPECT_EQ(rule_at(101), "old-growth");
  heap.observe({.kind = CycleKind::Old, .end = heap.now.now, .old_live = regions(200)});
  EXPECT_EQ(rule_at(249), "");
  EXPECT_EQ(rule_at(251), "old-growth");
  EXPECT_EQ(rule_at(251, CycleKind::Mixed), "");
}

TEST(JdkTrigger, OldMarkingKeepsTheWorkersFor100Milliseconds) {
  JdkClockwork heap;
  heap.now.old.state = OldState::Marking;
  heap.now.old_marking_turn = 40ms;
  EXPECT_EQ(heap.rule_with(0), "");
  EXPECT_EQ(heap.trigger().poll_interval(heap.now), 60ms);
  heap.now.old_marking_turn = 101ms;
  EXPECT_EQ(heap.rule_with(0), "min-free");
}

TEST(JdkTrigger, CandidatesHurryCyclesButPromotionDoesNot) {
  JdkClockwork heap;
  heap.now.old = {OldState::Evacuating, RegionCount(10), {}, regions(900)};
  EXPECT_EQ(heap.rule_with(900), "");
  heap.now.old.mixed_candidates = RegionCount(11);
  EXPECT_EQ(heap.rule_with(900), "mixed-backlog");
}

TEST(JdkTrigger, PollsLessOftenWhileNothingIsAllocated) {
  JdkClockwork heap;
  for (int second = 0; second < 5; ++second) {
    heap.pass(1001ms, 0);
    heap.rule_with(1000);
  }
  EXPECT_EQ(heap.trigger().poll_interval(heap.now), 10ms);
  heap.pass(10ms, 100);
  heap.rule_with(1000);
  EXPECT_EQ(heap.trigger().poll_interval(heap.now), 1ms);
}

}  // namespace
}  // namespace evaclab::imaginary
