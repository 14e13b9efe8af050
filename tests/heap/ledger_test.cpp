#include "heap/space/ledger.hpp"

#include <gtest/gtest.h>

#include "heap/base/check.hpp"

namespace evaclab::test {
namespace {

constexpr HeapSnapshot kTenFreeRegionsEach{
    .region_size = RegionSize(1_MiB),
    .young = {.free_regions = RegionCount(10), .available = 10_MiB},
    .old = {.free_regions = RegionCount(10), .available = 10_MiB}};

EvacuationPlan plan_of(Bytes young, Bytes promotion, Bytes old, RegionCount loan) {
  return {.budgets = {{young, promotion, old}}, .loan = loan};
}

TEST(Ledger, AcceptsAPlanThatUsesEverything) {
  Ledger ledger;
  ledger.open(plan_of(13_MiB, 5_MiB, 2_MiB, RegionCount(3)), kTenFreeRegionsEach);
  EXPECT_EQ(ledger[Account::Young].reserved, 10_MiB);
  EXPECT_EQ(ledger[Account::Young].borrowed, 3_MiB);
  EXPECT_EQ(ledger.loan(), RegionCount(3));
}

TEST(Ledger, RefusesAPlanThatSpendsMemoryTwice) {
  for (const EvacuationPlan& plan : {plan_of(13_MiB, 5_MiB, 2_MiB + Bytes(8), RegionCount(3)),
                                     plan_of(13_MiB + Bytes(8), 0_MiB, 0_MiB, RegionCount(3)),
                                     plan_of(0_MiB, 0_MiB, 0_MiB, RegionCount(11))}) {
    EXPECT_THROW(Ledger().open(plan, kTenFreeRegionsEach), Corruption);
  }
}

TEST(Ledger, SplitsGrantsIntoCopiedAndWasted) {
  Ledger ledger;
  ledger.open(plan_of(100_KiB, 0_MiB, 0_MiB, RegionCount(0)), kTenFreeRegionsEach);
  ledger.spend(Account::Young, 60_KiB, 5_KiB);
  ledger.spend(Account::Young, 20_KiB, 0_KiB);
  ledger.settle(Account::Young, {.granted = 60_KiB, .copied = 50_KiB, .discarded = 1_KiB});
  EXPECT_THROW(ledger.close(), Corruption);
  ledger.settle(Account::Young, {.granted = 20_KiB, .copied = 20_KiB});
  const Balance young = ledger.close()[Account::Young];
  EXPECT_EQ(young.unclaimed, 15_KiB);
  EXPECT_EQ(young.copied, 70_KiB);
  EXPECT_EQ(young.wasted, 15_KiB);
  EXPECT_EQ(young.stranded, 9_KiB);
  EXPECT_EQ(young.largest_share, 60_KiB);
}

TEST(Ledger, OverflowBorrowsButNeverForPromotions) {
  Ledger ledger;
  ledger.open(plan_of(10_KiB, 10_KiB, 0_MiB, RegionCount(0)), kTenFreeRegionsEach);
  EXPECT_THROW(ledger.spend(Account::Young, 12_KiB, 0_KiB), Corruption);
  ledger.allow_overflow();
  ledger.spend(Account::Young, 12_KiB, 0_KiB);
  EXPECT_EQ(ledger[Account::Young].borrowed, 2_KiB);
  EXPECT_THROW(ledger.spend(Account::Promotion, 12_KiB, 0_KiB), Corruption);
}

}  // namespace
}  // namespace evaclab::test
