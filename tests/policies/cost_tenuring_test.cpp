#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "policies/old_outlook.hpp"
#include "policies/tenuring/life_table.hpp"
#include "tests/policies/heaps.hpp"

namespace evaclab {
namespace {

/// The share of what is born that is still alive after so many regions of allocation.
using Curve = std::function<double(double allocated)>;

Curve living_for(double allocation) {
  return [=](double allocated) { return allocated < allocation ? 1.0 : 0.0; };
}

/// A steady program in 1000 regions, whose cycles find ten regions of new survivors. Marking takes
/// a nanosecond a byte.
class SteadyProgram {
 public:
  SteadyProgram(std::uint64_t old_regions, Curve alive, PolicySettings settings = {})
      : alive_(std::move(alive)),
        heap_(heap_of(generation(1000 - old_regions, 50), generation(old_regions, old_regions))) {
    settings.tenuring = built_in::kCostTenuring;
    policies_ = policies_with(settings);
    threshold_ = policies_.tenuring->initial_threshold();
    CycleRecord marking{.kind = CycleKind::Old, .before = heap_, .after = heap_};
    marking.marked[Generation::Old] = heap_.old.used;
    marking.phase_cpu[Phase::Mark] = Duration(heap_.old.used.count());
    policies_.tenuring->observe(marking);
  }

  /// The threshold after 25 cycles, each `interval` regions of allocation after the last.
  Age settle(double interval = 100) {
    for (int i = 0; i < 25; ++i) collect(interval);
    return threshold_;
  }

 private:
  void collect(double interval) {
    births_.insert(births_.begin(), clock_ + interval / 2);
    clock_ += interval;
    heap_.allocated = regions(clock_);
    CycleRecord cycle{.before = heap_, .after = heap_};
    Census& census = cycle.marked_by_age;
    for (Age age; age.count() < births_.size(); age += Age(1)) {
      census[age] = to_words(regions(10 * alive_(clock_ - births_[age.count()])));
    }
    cycle.marked[Generation::Young] = to_bytes(census.from(Age(0)).words);
    cycle.phase_cpu[Phase::Mark] = Duration(cycle.marked[Generation::Young].count());
    threshold_ =
        policies_.tenuring->threshold({.current = census, .previous_threshold = threshold_});
    cycle.tenuring_threshold = threshold_;
    cycle.budgets[Account::Promotion].copied = to_bytes(census.from(threshold_).words);
    births_.resize(std::min<std::size_t>(births_.size(), std::min(threshold_, kOldestAge).count()));
    policies_.tenuring->observe(cycle);
  }

  Curve alive_;
  HeapSnapshot heap_;
  Policies policies_;
  Age threshold_;
  double clock_ = 0;
  /// Of the cohorts in young, the youngest first.
  std::vector<double> births_;
};

TEST(CostTenuring, WaitsOutAShortLifeEvenIfNothingDiesOnTheWay) {
  // Nothing leaves a dense region before the region itself has come of age, a cycle after them.
  EXPECT_GE(SteadyProgram(600, living_for(400)).settle(), Age(3));
}

TEST(CostTenuring, WaitsLongerWhenCyclesComeSooner) {
  SteadyProgram program(600, living_for(400));
  const Age in_roomy_heap = program.settle(100);
  EXPECT_GT(program.settle(70), in_roomy_heap);
}

TEST(CostTenuring, PromotesAtOnceWhenOldIsCheapToCollect) {
  EXPECT_EQ(SteadyProgram(20, living_for(400)).settle(), Age(1));
}

TEST(CostTenuring, DoesNotKeepWhatNeverDies) {
  EXPECT_EQ(SteadyProgram(600, living_for(1e9)).settle(), Age(1));
}

TEST(CostTenuring, StaysBetweenTheGuardRails) {
  const Curve halving = [](double allocated) { return std::exp2(-allocated / 100); };
  EXPECT_EQ(SteadyProgram(600, halving, {.max_tenuring_age = Age(3)}).settle(), Age(3));
  EXPECT_EQ(SteadyProgram(20, living_for(1e9), {.min_tenuring_age = Age(5)}).settle(), Age(5));
  const PolicySettings never{.min_tenuring_age = kNeverTenure, .max_tenuring_age = kNeverTenure};
  EXPECT_EQ(SteadyProgram(600, halving, never).settle(), kNeverTenure);
}

TEST(LifeTable, AnswersForOtherSpansThanItWasGiven) {
  LifeTable table;
  table.record({100_MiB, 200_MiB}, {.survival = 1});
  table.record({200_MiB, 400_MiB}, {.survival = 0.25, .work_per_byte = 3});
  EXPECT_NEAR(table.look_up({120_MiB, 180_MiB}).value().survival, 1, 0.01);
  EXPECT_NEAR(table.look_up({100_MiB, 300_MiB}).value().survival, 0.5, 0.03);
  EXPECT_NEAR(table.look_up({250_MiB, 350_MiB}).value().work_per_byte, 3, 0.01);
  EXPECT_FALSE(table.look_up({350_MiB, 600_MiB}));
}

TEST(LifeTable, KeepsWhatItLearnsLateForLongerButNotForEver) {
  const auto ticks_remembered = [](int ticks_before) {
    LifeTable table;
    for (int tick = 0; tick < ticks_before; ++tick) table.tick();
    table.record({1_MiB, 2_MiB}, {});
    int ticks = 0;
    for (; table.look_up({1_MiB, 2_MiB}); ++ticks) table.tick();
    return ticks;
  };
  EXPECT_EQ(ticks_remembered(0), 32);
  EXPECT_EQ(ticks_remembered(50), 400);
  EXPECT_EQ(ticks_remembered(5000), 1024);
}

// The forecast of the tenuring rule must be what the trigger then does.
TEST(OldOutlook, ItsBurdenIsWhatFollowingItsAdviceCosts) {
  constexpr double kYoungCycle = 0.01;
  constexpr double kOldMarking = 0.5;
  for (const std::uint64_t promoted : {1U, 4U}) {
    OldOutlook outlook{PolicySettings()};
    HeapSnapshot heap = heap_of(generation(500, 0), generation(500, 500));
    CycleRecord marking{.kind = CycleKind::Global, .before = heap, .after = heap};
    marking.marked[Generation::Old] = heap.old.used;
    marking.phase_cpu[Phase::Mark] = from_seconds(kOldMarking);
    marking.phase_cpu[Phase::UpdateRefs] = from_seconds(0.6 * kOldMarking);
    outlook.observe(marking);
    outlook.observe(marking);
    const double forecast = outlook.burden(kRegion * RegionCount(promoted), kYoungCycle);

    double cpu = 1.6 * kOldMarking;
    double full_cycles = 0;
    while (!outlook.is_due()) {
      full_cycles += heap.young.available / regions(500);
      cpu += kYoungCycle;
      CycleRecord young{.before = heap, .promoted_in_place = kRegion * RegionCount(promoted)};
      const std::uint64_t old = heap.old.regions.count() + promoted;
      young.after = heap = heap_of(generation(1000 - old, 0), generation(old, old));
      young.phase_cpu[Phase::Mark] = from_seconds(kYoungCycle);
      outlook.observe(young);
    }
    EXPECT_NEAR(forecast / (cpu / full_cycles - kYoungCycle), 1, 0.3) << promoted;
  }
}

}  // namespace
}  // namespace evaclab
