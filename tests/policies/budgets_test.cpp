#include "policies/evacuation/budgets.hpp"

#include <gmock/gmock.h>

#include "heap/contract/rules.hpp"
#include "tests/policies/heaps.hpp"

namespace evaclab {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr Room kTwentyFreeInOld{.region = kRegion,
                                .young = regions(16),
                                .old = regions(20),
                                .old_regions = RegionCount(20),
                                .compaction_floor = regions(8),
                                .loans = true};

/// With a waste factor of 2, and 30 young regions in the collection set.
Budgets budgets_for(double young_live, double old_live, const Room& room = kTwentyFreeInOld) {
  return settle(room, regions(8),
                {.young = regions(2 * young_live),
                 .old = regions(2 * old_live),
                 .ordinary_promotion = regions(2 * young_live),
                 .collateral = RegionCount(30)});
}

Bytes drawn_from_old(const Budgets& budgets) {
  return budgets.accounts[Account::Old] + budgets.accounts[Account::Promotion] +
         kRegion * (budgets.loan + budgets.allocation_supplement);
}

TEST(Budgets, MatchTheReferenceVectors) {
  struct Vector {
    double young_live, old_live, young, old, shelter, promotion, runway, sum;
  };
  for (const Vector& vector :
       {Vector{1, 0, 2, 0, 8, 2, 2, 12}, Vector{5, 0, 10, 0, 8, 10, 0, 18},
        Vector{6, 0, 12, 0, 8, 12, 0, 20}, Vector{1, 0.25, 2, 0.5, 7, 2, 3, 12.5}}) {
    SCOPED_TRACE(vector.sum);
    const Budgets budgets = budgets_for(vector.young_live, vector.old_live);
    EXPECT_EQ(budgets.accounts[Account::Young], regions(vector.young));
    EXPECT_EQ(budgets.accounts[Account::Old], regions(vector.old));
    EXPECT_EQ(budgets.accounts[Account::Promotion], regions(vector.promotion));
    EXPECT_EQ(budgets.loan, RegionCount());
    EXPECT_EQ(kRegion * budgets.allocation_supplement, regions(vector.shelter + vector.runway));
    EXPECT_EQ(drawn_from_old(budgets), regions(vector.sum));
  }
}

TEST(Budgets, YoungBorrowsWholeRegionsForItsCopies) {
  const Budgets budgets = budgets_for(9.25, 0);
  EXPECT_EQ(budgets.loan, RegionCount(3));
  EXPECT_EQ(budgets.accounts[Account::Young], regions(18.5));
}

TEST(Budgets, WithoutLoansYoungMakesDoAndOldKeepsItsFloor) {
  Room room = kTwentyFreeInOld;
  room.loans = false;
  const Budgets budgets = budgets_for(9.25, 0, room);
  EXPECT_EQ(budgets.loan + budgets.allocation_supplement, RegionCount());
  EXPECT_EQ(budgets.accounts[Account::Young], regions(16));
  EXPECT_EQ(budgets.accounts[Account::Old], regions(8));
  EXPECT_EQ(budgets.accounts[Account::Promotion], regions(12));
}

TEST(Budgets, FragmentsOfOldRegionsAreNotLent) {
  Room room = kTwentyFreeInOld;
  room.old_regions = RegionCount(2);
  EXPECT_EQ(budgets_for(1, 0, room).allocation_supplement, RegionCount(2));
}

TEST(Pr156, ThePromotionReserveIsNotAlsoLent) {
  EXPECT_LE(drawn_from_old(budgets_for(5, 0)), kTwentyFreeInOld.old);
}

TEST(Pr156, ALoanRoundsDown) {
  // Old's own copies take half a region of the floor of 8, and promotion takes all that it may.
  const Budgets budgets = budgets_for(8, 0.25);
  EXPECT_EQ(budgets.allocation_supplement, RegionCount(7));
}

TEST(Pr156, ABudgetMayUseOldsLastByte) {
  const Budgets budgets = budgets_for(6, 0);
  ASSERT_EQ(drawn_from_old(budgets), kTwentyFreeInOld.old);
  const HeapSnapshot heap = heap_of(generation(16, 0), generation(20, 0));
  EvacuationPlan plan{.budgets = budgets.accounts,
                      .allocation_supplement = budgets.allocation_supplement};
  EXPECT_EQ(broken_rule(heap, plan), "");
  plan.budgets[Account::Promotion] += Bytes(1);
  EXPECT_THAT(broken_rule(heap, plan), ::testing::StartsWith("budget-fits"));
}

TEST(Pr156, PreselectionNamesRegionsAndNotTheirSortedPositions) {
  MarkedHeap marked{.heap = heap_of(generation(200, 150), generation(400, 391))};
  marked.add(0.99);
  marked.add(0.9, MarkedHeap::kAged);
  const RegionId fits = marked.add(0.4, MarkedHeap::kAged);
  EXPECT_THAT(marked.plan().collection_set, ElementsAre(fits));
}

TEST(Pr156, AnAgedRegionStaysOutWithoutRoomInOldHoweverEmptyItIs) {
  MarkedHeap marked{.heap = heap_of(generation(200, 150), generation(400, 392))};
  marked.add(0.01, MarkedHeap::kAged);
  const EvacuationPlan plan = marked.plan();
  EXPECT_THAT(plan.collection_set, IsEmpty());
  EXPECT_EQ(plan.promotion_potential, regions(0.01));
}

}  // namespace
}  // namespace evaclab
