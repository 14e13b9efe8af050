#include <gtest/gtest.h>

#include "tests/policies/heaps.hpp"

namespace evaclab {
namespace {

SizingPlan sizes(const Policies& policies, std::uint64_t young, std::uint64_t old,
                 const OldBacklog& backlog = {}) {
  return policies.sizing->plan(
      {heap_of(generation(900 - old, young), generation(old, old)), backlog});
}

RegionCount tenured(const PolicySettings& settings, std::uint64_t survivors, std::uint64_t old) {
  return policies_with(settings).sizing->tenured_by_compaction(
      {.heap = heap_of(generation(300, 300), generation(600, 600)),
       .survivors = RegionCount(survivors),
       .old_survivors = RegionCount(old),
       .wanted = RegionCount(1)});
}

TEST(Sizing, FixedGivesYoungAThirdUnlessOldHasOutgrownTheRest) {
  const Policies policies = policies_with({});
  EXPECT_EQ(sizes(policies, 0, 0).old_capacity, RegionCount(600));
  EXPECT_EQ(sizes(policies, 0, 0).evacuation_reserve, regions(15));
  EXPECT_EQ(sizes(policies, 0, 700).old_capacity, RegionCount(700));
  EXPECT_EQ(sizes(policies_with({}, Mode::Single), 0, 0).old_capacity, RegionCount());
}

TEST(Sizing, AdaptiveGivesOldWhatItsWaitingWorkNeedsWithinBounds) {
  const Policies policies = policies_with({.young = Percent{20},
                                           .generation_sizing = built_in::kAdaptiveSizing,
                                           .old_evac_waste = 1.4,
                                           .promo_evac_waste = 1.2});
  EXPECT_EQ(sizes(policies, 0, 300).old_capacity, RegionCount(300));
  const OldBacklog some{.candidates_live = regions(10), .promotion_potential = regions(20)};
  EXPECT_EQ(sizes(policies, 0, 300, some).old_capacity, RegionCount(300 + 14 + 24));
  const OldBacklog much{.promotion_potential = regions(500)};
  EXPECT_EQ(sizes(policies, 0, 300, much).old_capacity, RegionCount(300 + 90));
  EXPECT_EQ(sizes(policies, 0, 715, much).old_capacity, RegionCount(720));
}

TEST(Sizing, AfterAFullCycleYoungCanMeetARequestLargerThanItsShare) {
  const Policies policies = policies_with({});
  policies.sizing->observe({.kind = CycleKind::Full, .failure = Failure{.size = regions(500)}});
  const SizingPlan plan = sizes(policies, 10, 100);
  EXPECT_GE(kRegion * (RegionCount(900 - 10) - plan.old_capacity),
            regions(500) + plan.evacuation_reserve);
}

TEST(Sizing, YoungKeepsRoomBeyondLiveDataThatExceedsItsShare) {
  const Policies policies = policies_with({});
  CycleRecord cycle;
  cycle.marked[Generation::Young] = regions(400);
  policies.sizing->observe(cycle);
  EXPECT_EQ(sizes(policies, 400, 0).old_capacity, RegionCount(900 - 400 - 150));
  policies.sizing->observe({});
  EXPECT_EQ(sizes(policies, 0, 400).old_capacity, RegionCount(600));
}

TEST(Sizing, ADemandReserveFollowsWhatWasCopied) {
  const auto reserve_after_copying = [](double live) {
    const Policies policies = policies_with(settings_of(Preset::Tuned));
    CycleRecord cycle{.after = {.allocated = regions(500)}};
    cycle.collected_live[Generation::Young] = regions(live);
    policies.sizing->observe(cycle);
    return sizes(policies, 100, 200).evacuation_reserve;
  };
  EXPECT_EQ(reserve_after_copying(1), regions(90));
  EXPECT_GT(reserve_after_copying(200), regions(150));
}

TEST(Sizing, ADemandReserveRisesWithTheGarbageThatWaitsInOld) {
  const Policies policies = policies_with(settings_of(Preset::Tuned));
  const auto reserve_with = [&](std::uint64_t candidates) {
    const OldBacklog backlog{.mixed_candidates = RegionCount(candidates),
                             .candidates_live = kRegion * RegionCount(candidates) * 3 / 4};
    return sizes(policies, 10, 850, backlog).evacuation_reserve;
  };
  EXPECT_LT(reserve_with(40), regions(22));
  EXPECT_GT(reserve_with(800), regions(32));
}

TEST(Compaction, TenuresUntilOldIsFullButForItsCompactionFloor) {
  EXPECT_EQ(tenured({}, 400, 100), RegionCount(400));
  EXPECT_EQ(tenured({}, 800, 100), RegionCount(592));
}

TEST(Compaction, UnderNeverTenureTenuresOnlyWhenYoungHasNoRoom) {
  const PolicySettings never{.min_tenuring_age = kNeverTenure, .max_tenuring_age = kNeverTenure};
  EXPECT_EQ(tenured(never, 200, 0), RegionCount());
  EXPECT_EQ(tenured(never, 299, 0), RegionCount(299));
}

}  // namespace
}  // namespace evaclab
