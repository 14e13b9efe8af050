#include <gmock/gmock.h>

#include "policies/testing.hpp"

namespace evaclab::imaginary {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// Young has 200 regions, so its reserve is 10 and old's allowance 30.
struct JdkHeap : MarkedHeap {
  explicit JdkHeap(Preset preset = Preset::Jdk25) {
    settings = preset_settings(preset, Mode::Generational);
    heap = heap_of(generation(200, 100), generation(100, 60));
  }
  void leave_old_only_tails(double count) {
    heap.old = generation(100, 100);
    heap.old.available = regions(count);
  }
};

TEST(JdkPlan, ARegionsTailIsNoGarbage) {
  JdkHeap marked;
  marked.settings.min_free_threshold = Percent{0};
  marked.add(0.5);
  marked.marked.back().used = regions(0.5);
  const RegionId sparse = marked.add(0.5);
  EXPECT_THAT(marked.plan().collection_set, ElementsAre(sparse));
}

TEST(JdkPlan, ARoomyHeapStillCopiesDenseRegionsWithinTheYoungReserve) {
  JdkHeap marked;
  marked.add_many(20, 0.9);
  marked.add(0.96);
  const EvacuationPlan plan = marked.plan();
  EXPECT_EQ(plan.collection_set.size(), 9U);
  EXPECT_TRUE(plan.limited_by_budget);
  EXPECT_NEAR(plan.budgets[Account::Young] / regions(1), 9 * 0.9 * 1.2, 1e-3);
}

TEST(JdkPlan, OldsSpareRegionsGoToYoungAndSingleObjectsGetTheRest) {
  JdkHeap marked;
  marked.add_many(4, 0.5, MarkedHeap::kAged);
  const EvacuationPlan plan = marked.plan();
  EXPECT_EQ(plan.old_capacity, RegionCount(63));
  EXPECT_EQ(plan.budgets[Account::Promotion], regions(3));
}

TEST(JdkPlan, OldCopiesAreGrantedOnlyEmptyRegions) {
  JdkHeap marked;
  marked.add_many(12, 0.5, Age(), Generation::Old);
  EXPECT_EQ(marked.plan().collection_set.size(), 12U);
  marked.leave_old_only_tails(40);
  EXPECT_THAT(marked.plan().collection_set, IsEmpty());
}

TEST(JdkPlan, DeadRegionsSufficeDespiteCandidatesButInJdk25NotDespitePromotion) {
  for (const Preset preset : {Preset::Jdk25, Preset::Jdk27}) {
    JdkHeap marked(preset);
    marked.heap.old.free_regions = RegionCount(10);
    marked.immediate_garbage = regions(50);
    marked.add(0.5, Age(), Generation::Old);
    marked.add(0.5);
    EXPECT_THAT(marked.plan().collection_set, IsEmpty());
    marked.add(0.5, MarkedHeap::kAged);
    EXPECT_EQ(marked.plan().collection_set.size(), preset == Preset::Jdk25 ? 3U : 0U);
  }
}

TEST(JdkPlan, PotentialCountsSparseRegionsThatAreOneCycleShort) {
  JdkHeap marked;
  marked.add(0.5, MarkedHeap::kAged - Age(1));
  marked.add(0.9, MarkedHeap::kAged - Age(1));
  marked.add(0.25, Age(0));
  EXPECT_EQ(marked.plan().promotion_potential, regions(0.5));
}

TEST(JdkPlan, ADenseAgedRegionWaitsIfItGrewAndJdk27KeepsPlainArraysYoung) {
  for (const Preset preset : {Preset::Jdk25, Preset::Jdk27}) {
    JdkHeap marked(preset);
    marked.add(0.95, MarkedHeap::kAged);
    marked.marked.back().grew = true;
    marked.add(1, MarkedHeap::kAged);
    marked.marked.back().humongous = marked.marked.back().plain_data = true;
    EXPECT_EQ(marked.plan().promote_in_place.size(), preset == Preset::Jdk25 ? 1U : 0U);
  }
}

TEST(JdkPlan, Jdk25AddsTheLowestDenseRegionsOfAScatteredOldGeneration) {
  RegionList old;
  for (unsigned id = 0; id < 64; id += 4) {
    old.push_back({static_cast<RegionId>(id), Generation::Old, regions(1), regions(1)});
  }
  const auto candidates = [&](Preset preset) {
    return policies_with(JdkHeap(preset).settings).collection_set->mixed_candidates(old, kRegion);
  };
  EXPECT_THAT(candidates(Preset::Jdk25), ElementsAre(old[0], old[1]));
  EXPECT_THAT(candidates(Preset::Jdk27), IsEmpty());
}

TEST(JdkSizing, OldGetsWhatWaitsAsFarAsTheRunwayAndTailsCountAsRoom) {
  JdkHeap marked;
  const Policies policies = policies_with(marked.settings);
  CycleRecord cycle;
  cycle.collected_regions[Generation::Young] = RegionCount(1);
  policies.sizing->observe(cycle);
  marked.leave_old_only_tails(0);
  const OldBacklog backlog{OldState::Evacuating, RegionCount(20), regions(10), regions(5)};
  const auto capacity = [&](double runway) {
    return policies.sizing->plan({marked.heap, backlog, regions(runway)}).old_capacity;
  };
  EXPECT_EQ(capacity(50), RegionCount(100 + 14 + 6));
  EXPECT_EQ(capacity(7.5), RegionCount(107));
  marked.leave_old_only_tails(40);
  EXPECT_EQ(capacity(50), RegionCount(100));

  cycle.collected_regions[Generation::Old] = RegionCount(15);
  policies.sizing->observe(cycle);
  marked.heap.old = generation(115, 100);
  EXPECT_EQ(capacity(50), RegionCount(120 - 15));

  cycle.collected_regions[Generation::Old] = RegionCount(40);
  cycle.after.old_partly_used = RegionCount(70);
  policies.sizing->observe(cycle);
  marked.heap.old = generation(140, 100);
  EXPECT_EQ(capacity(50), RegionCount(120 + 70));
}

TEST(JdkPacing, EachPhaseMaySpendNearlyAllThatWasFreeAndIdlenessIsRefunded) {
  const Policies policies = policies_with(JdkHeap().settings);
  const auto allowed = [&](const PacingSnapshot& snapshot) {
    return policies.pacing->allowance(snapshot).value() / regions(1);
  };
  const HeapSnapshot heap = JdkHeap().heap;
  EXPECT_NEAR(allowed({.heap = heap, .polled = regions(20)}), 6 + 20, 1e-3);
  // Of what is marked in regions of 1 MiB, half is credited only at the end.
  EXPECT_NEAR(allowed({Phase::Mark, CycleKind::Young, heap, {}, regions(30)}), 10 + 45 / 1.1, 1e-3);
  EXPECT_NEAR(allowed({Phase::Mark, CycleKind::Old, heap, {}, regions(30)}), 6 + 15, 1e-3);
}

TEST(JdkTenuring, MayAnswerOneAboveTheMaximum) {
  PolicySettings settings = JdkHeap().settings;
  settings.max_tenuring_age = Age(6);
  TenuringSnapshot snapshot;
  snapshot.previous[Age(5)] = Words(50'000);
  snapshot.current[Age(6)] = Words(10'000);
  EXPECT_EQ(policies_with(settings).tenuring->threshold(snapshot), Age(7));
}

TEST(JdkRecovery, SatbDegeneratesForAHumongousObjectAndGivesUpSooner) {
  for (const Mode mode : {Mode::Generational, Mode::Single}) {
    const Policies policies = policies_with(preset_settings(Preset::Jdk25, mode), mode);
    EXPECT_EQ(policies.recovery->on_failure({FailedRequest::HumongousAllocation}),
              mode == Mode::Single ? Recovery::Degenerate : Recovery::Full);
    const HeapSnapshot full = heap_of(generation(100, 100), {});
    policies.recovery->observe({.degenerated = true, .before = full, .after = full});
    EXPECT_EQ(policies.recovery->upgrade_to_full(), mode == Mode::Single);
  }
}

}  // namespace
}  // namespace evaclab::imaginary
