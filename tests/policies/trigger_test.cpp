#include <gtest/gtest.h>

#include <chrono>
#include <string>

#include "tests/policies/heaps.hpp"

namespace evaclab {
namespace {

using std::chrono::milliseconds;

/// A young generation of 1000 regions that a mutator fills.
struct Polled {
  explicit Polled(const PolicySettings& settings, Mode mode = Mode::Generational)
      : policies(policies_with(settings, mode)) {
    poll();
  }

  std::optional<Trigger> poll() {
    policies.trigger->sample(now);
    return policies.trigger->decide(now);
  }
  std::string rule() { return poll().value_or(Trigger()).rule; }

  void allocate(double count, Duration time) {
    now.now += time;
    now.heap.allocated += regions(count);
    now.heap.mutator_available = now.heap.mutator_available.minus_or_zero(regions(count));
  }
  /// The free space at which a cycle is asked for, with ten regions allocated in each `step`.
  Bytes fill_until_triggered(Duration step) {
    while (!poll()) allocate(10, step);
    return now.heap.mutator_available;
  }
  void finish(CycleRecord cycle, Duration length = milliseconds(100)) {
    cycle.start = now.now - length;
    cycle.end = now.now;
    now.heap.mutator_available = now.heap.young.available;
    cycle.before = cycle.after = now.heap;
    policies.trigger->observe(cycle);
  }
  /// The rule that fires once enough has been allocated for a cycle that is not urgent.
  std::string rule_soon() {
    allocate(250, std::chrono::seconds(1));
    return rule();
  }
  void learn() {
    for (int i = 0; i < 5; ++i) finish({});
  }
  void promote(std::uint64_t count) {
    now.heap.old = generation(2000, now.heap.old.regions.count() + count);
    finish({.promoted_in_place = kRegion * RegionCount(count)});
  }

  Policies policies;
  TriggerSnapshot now{.heap = heap_of(generation(1000, 0), generation(2000, 0))};
};

TEST(Adaptive, StartsEarlyWhileLearningAndThenByTheAllocationRate) {
  Polled heap({});
  EXPECT_EQ(heap.fill_until_triggered(milliseconds(100)), regions(690));
  EXPECT_EQ(heap.rule(), "learning");

  heap.learn();
  EXPECT_EQ(heap.fill_until_triggered(milliseconds(100)), regions(90));
  EXPECT_EQ(heap.rule(), "min-free");

  heap.finish({});
  EXPECT_GE(heap.fill_until_triggered(milliseconds(4)), regions(290));
}

TEST(Adaptive, NoticesAMutatorThatFillsTheHeapWithinOneSamplingPeriod) {
  Polled heap({});
  for (int i = 0; i < 5; ++i) heap.finish({}, milliseconds(10));
  EXPECT_GE(heap.fill_until_triggered(std::chrono::microseconds(500)), regions(240));
}

TEST(Adaptive, StartsEarlierAfterALateTrigger) {
  Polled heap({});
  heap.learn();
  const Bytes before = heap.fill_until_triggered(milliseconds(10));
  heap.finish({.degenerated = true, .failure = Failure()});
  EXPECT_EQ(heap.fill_until_triggered(milliseconds(10)), before + regions(100));
}

TEST(Heuristics, EachHasItsOwnMomentToStart) {
  const auto free_at_start = [](Heuristic heuristic) {
    return Polled({.heuristic = heuristic}).fill_until_triggered(milliseconds(1));
  };
  EXPECT_EQ(free_at_start(Heuristic::Static), regions(90));
  EXPECT_EQ(free_at_start(Heuristic::Compact), regions(890));
  EXPECT_EQ(free_at_start(Heuristic::Aggressive), regions(1000));

  Polled passive({.heuristic = Heuristic::Passive});
  passive.allocate(1000, std::chrono::hours(1));
  EXPECT_FALSE(passive.poll());
}

TEST(Heuristics, AskForGlobalCyclesWithoutGenerations) {
  EXPECT_EQ(Polled({.heuristic = Heuristic::Aggressive}, Mode::Single).poll()->kind,
            CycleKind::Global);
}

TEST(Heuristics, CollectAnIdleHeapAfterTheGuaranteedInterval) {
  Polled heap({});
  heap.allocate(0, std::chrono::seconds(299));
  EXPECT_FALSE(heap.poll());
  heap.allocate(0, std::chrono::seconds(2));
  EXPECT_EQ(heap.rule(), "guaranteed-interval");
}

TEST(OldTriggers, GrowthIsMeasuredFromTheLatestMarking) {
  Polled heap({});
  heap.promote(299);
  EXPECT_EQ(heap.rule_soon(), "");
  heap.promote(101);
  EXPECT_FALSE(heap.poll());
  EXPECT_EQ(heap.rule_soon(), "old-growth");
  EXPECT_EQ(heap.poll()->kind, CycleKind::Old);

  CycleRecord marking{.kind = CycleKind::Old};
  marking.marked[Generation::Old] = regions(400);
  heap.finish(marking);
  heap.promote(100);
  EXPECT_EQ(heap.rule_soon(), "");
  heap.promote(1);
  EXPECT_EQ(heap.rule_soon(), "old-growth");
  heap.now.old.state = OldState::Evacuating;
  EXPECT_FALSE(heap.poll());
}

TEST(OldTriggers, AFullOldGenerationIsMarkedButNotWithoutABreak) {
  Polled heap({});
  heap.promote(2000);
  heap.now.old.promotion_potential = regions(10);
  CycleRecord marking{.kind = CycleKind::Old};
  marking.marked[Generation::Old] = regions(2000);
  heap.finish(marking);
  EXPECT_EQ(heap.rule_soon(), "");
  heap.learn();
  EXPECT_EQ(heap.rule_soon(), "old-full");
}

TEST(OldTriggers, WaitingCandidatesHurryYoungCyclesOnlyWhileThatHelps) {
  Polled heap({});
  heap.now.old = {.state = OldState::Evacuating, .mixed_candidates = RegionCount(11)};
  heap.finish({.kind = CycleKind::Mixed});
  EXPECT_EQ(heap.rule_soon(), "mixed-backlog");
  for (int i = 0; i < 8; ++i) {
    heap.finish({});
    EXPECT_EQ(heap.rule_soon(), "");
  }
  heap.allocate(950, milliseconds(1000));
  EXPECT_EQ(heap.poll()->kind, CycleKind::Global);
}

TEST(OldTriggers, OldMarkingGetsItsTurnBeforeAYoungCycleInterruptsIt) {
  Polled heap({.heuristic = Heuristic::Aggressive});
  heap.finish({}, milliseconds(20));
  heap.now.old.state = OldState::Marking;
  heap.now.old_marking_turn = milliseconds(9);
  EXPECT_FALSE(heap.poll());
  heap.now.old_marking_turn = milliseconds(10);
  EXPECT_EQ(heap.poll()->kind, CycleKind::Young);
}

TEST(Adaptive, StartsForASpikeOnlyBeyondItsThreshold) {
  const auto rule_on_a_rise = [](double threshold) {
    Polled heap(with_parameter({}, "spike-threshold", threshold));
    heap.learn();
    for (int i = 0; i < 20; ++i) {
      heap.allocate(1000, milliseconds(100));
      heap.finish({}, milliseconds(10));
      heap.poll();
    }
    while (!heap.poll()) heap.allocate(12.5, milliseconds(1));
    return heap.rule();
  };
  EXPECT_EQ(rule_on_a_rise(1.8), "allocation-spike");
  EXPECT_EQ(rule_on_a_rise(3.0), "allocation-rate");
}

TEST(OldTriggers, ASmallOldGenerationWaitsForItsNumberOfCycles) {
  for (const std::uint64_t cycles : {1, 2}) {
    Polled heap(with_parameter({}, "small-old-cycles", cycles));
    heap.promote(299);
    EXPECT_EQ(heap.rule_soon(), cycles == 1 ? "old-growth" : "");
  }
}

TEST(OldTriggers, WaitingPromotionsHurryACycleFromTheirShareOfYoung) {
  for (const double percent : {5, 7}) {
    Polled heap(with_parameter({}, "promotion-backlog", percent));
    heap.now.old.promotion_potential = regions(60);
    EXPECT_EQ(heap.rule_soon(), percent == 5 ? "promotion-backlog" : "");
  }
}

TEST(CostTrigger, LeavesARunwayInProportionToRateAndCycleTime) {
  const auto runway = [](Duration cycle_time, Duration step) {
    Polled heap(settings_of(Preset::Tuned));
    heap.finish({}, cycle_time);
    return heap.fill_until_triggered(step);
  };
  EXPECT_LT(runway(milliseconds(10), milliseconds(10)), regions(200));
  EXPECT_GT(runway(milliseconds(300), milliseconds(10)), regions(300));
  EXPECT_GT(runway(milliseconds(30), milliseconds(1)), regions(300));
}

}  // namespace
}  // namespace evaclab
