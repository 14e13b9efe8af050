#include <gmock/gmock.h>

#include "tests/policies/heaps.hpp"

namespace evaclab {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;

TEST(Planner, TakesTheEmptiestRegionsThatTheReserveOverTheWasteFactorAllows) {
  MarkedHeap marked;
  marked.add_many(100, 0.5);
  const RegionId emptiest = marked.add(0.25);
  EvacuationPlan plan = marked.plan();
  EXPECT_THAT(plan.collection_set, SizeIs(10));
  EXPECT_EQ(plan.collection_set.front(), emptiest);
  EXPECT_EQ(plan.budgets[Account::Young], regions(9.5));
  EXPECT_TRUE(plan.limited_by_budget);

  marked.settings.evac_waste = 1.25;
  EXPECT_THAT(marked.plan().collection_set, SizeIs(16));
}

TEST(Planner, ATinyLiveSetStillGetsRoomForItsLabs) {
  MarkedHeap marked;
  marked.add(0.0001);
  EXPECT_GT(marked.plan().budgets[Account::Young], kRegion.bytes());
}

TEST(Planner, EachHeuristicHasItsOwnIdeaOfEnoughGarbage) {
  MarkedHeap marked;
  for (const double live : {0.5, 0.8, 0.92, 0.99, 1.0}) marked.add(live);
  const auto taken_by = [&](Heuristic heuristic) {
    marked.settings.heuristic = heuristic;
    return marked.plan().collection_set.size();
  };
  EXPECT_EQ(taken_by(Heuristic::Adaptive), 1);
  EXPECT_EQ(taken_by(Heuristic::Compact), 2);
  EXPECT_EQ(taken_by(Heuristic::Aggressive), 4);

  marked.heap.young = generation(200, 185);
  EXPECT_EQ(taken_by(Heuristic::Adaptive), 3);
  EXPECT_EQ(taken_by(Heuristic::Static), 1);
}

TEST(Planner, APassiveCycleMayCopyIntoAllFreeSpace) {
  MarkedHeap marked{.settings = {.heuristic = Heuristic::Passive}};
  marked.add_many(100, 0.5);
  EXPECT_THAT(marked.plan().collection_set, SizeIs(50));
}

TEST(Planner, SkipsEvacuationWhenDeadRegionsHoldMostOfTheGarbage) {
  MarkedHeap marked{.immediate_garbage = regions(8)};
  marked.add_many(4, 0.5);
  const EvacuationPlan plan = marked.plan();
  EXPECT_THAT(plan.collection_set, IsEmpty());
  EXPECT_EQ(plan.allocation_supplement, RegionCount());
  EXPECT_FALSE(plan.limited_by_budget);

  marked.settings.heuristic = Heuristic::Compact;
  EXPECT_THAT(marked.plan().collection_set, SizeIs(4));
}

TEST(Planner, PromotesAgedRegionsInThreeWays) {
  MarkedHeap marked;
  const RegionId dense = marked.add(0.9, MarkedHeap::kAged);
  const RegionId sparse = marked.add(0.3, MarkedHeap::kAged);
  EvacuationPlan plan = marked.plan();
  EXPECT_THAT(plan.collection_set, ElementsAre(sparse, dense));
  EXPECT_THAT(plan.promote_in_place, IsEmpty());

  marked.settings.region_promotion = RegionPromotion::Hybrid;
  plan = marked.plan();
  EXPECT_THAT(plan.collection_set, ElementsAre(sparse));
  EXPECT_THAT(plan.promote_in_place, ElementsAre(dense));
  EXPECT_FALSE(plan.promote_in_pause);

  marked.settings.region_promotion = RegionPromotion::Pause;
  plan = marked.plan();
  EXPECT_THAT(plan.collection_set, IsEmpty());
  EXPECT_THAT(plan.promote_in_place, ElementsAre(dense, sparse));
  EXPECT_TRUE(plan.promote_in_pause);
}

TEST(Planner, PromotesAnAgedHumongousObjectEvenInACycleThatSkipsEvacuation) {
  MarkedHeap marked{.immediate_garbage = regions(100)};
  for (const Age age : {Age(0), MarkedHeap::kAged}) {
    marked.add(2.5, age);
    marked.marked.back().humongous = true;
    marked.marked.back().used = regions(2.5);
  }
  const EvacuationPlan plan = marked.plan();
  EXPECT_THAT(plan.collection_set, IsEmpty());
  EXPECT_THAT(plan.promote_in_place, ElementsAre(marked.marked.back().id));
}

TEST(Planner, EvacuatesOldCandidatesWithinTheOldReserve) {
  MarkedHeap marked;
  marked.add_many(100, 0.5, Age(), Generation::Old);
  const EvacuationPlan plan = marked.plan();
  EXPECT_THAT(plan.collection_set, SizeIs(40));
  EXPECT_EQ(plan.budgets[Account::Old], regions(40));
}

TEST(Planner, OffersSparseOldRegionsEmptiestFirst) {
  MarkedHeap marked;
  marked.add(0.9, Age(), Generation::Old);
  const RegionId half = marked.add(0.5, Age(), Generation::Old);
  const RegionId tenth = marked.add(0.1, Age(), Generation::Old);
  const auto offered =
      policies_with({}).collection_set->mixed_candidates(marked.candidates, kRegion);
  ASSERT_THAT(offered, SizeIs(2));
  EXPECT_EQ(offered[0].id, tenth);
  EXPECT_EQ(offered[1].id, half);
}

TEST(Planner, DemandReservesCopyAllThatIsWorthItAndGrowOldToFit) {
  MarkedHeap marked{.settings = settings_of(Preset::Tuned),
                    .heap = heap_of(generation(300, 100), generation(300, 300))};
  marked.heap.mutator_available = regions(140);
  marked.add_many(50, 0.5);
  marked.add_many(40, 0.5, MarkedHeap::kAged);
  const EvacuationPlan plan = marked.plan();
  EXPECT_THAT(plan.collection_set, SizeIs(90));
  EXPECT_FALSE(plan.limited_by_budget);
  EXPECT_GE(plan.budgets[Account::Promotion], regions(20));
  EXPECT_GE(plan.old_capacity, RegionCount(320));
}

TEST(Planner, DemandReservesLeaveMutatorsTheirLastRegion) {
  MarkedHeap marked{.settings = settings_of(Preset::Tuned),
                    .heap = heap_of(generation(14, 10), generation(300, 300))};
  marked.heap.mutator_available = regions(1.05);
  marked.add_many(8, 0.02);
  marked.add_many(2, 0.02, MarkedHeap::kAged);
  const EvacuationPlan plan = marked.plan();
  EXPECT_THAT(plan.collection_set, SizeIs(10));
  const RegionCount growth = plan.old_capacity.value() - RegionCount(300);
  EXPECT_LE(growth + kRegion.ceil(plan.budgets[Account::Young]), RegionCount(3));
}

}  // namespace
}  // namespace evaclab
