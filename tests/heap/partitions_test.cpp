#include <gmock/gmock.h>

#include "heap/space/partitioned_free_set.hpp"
#include "tests/heap/stepped_heap.hpp"

namespace evaclab::test {
namespace {

constexpr RegionSize kPartitioned(32_KiB);

/// Twenty regions, with ids from 1.
class Partitions : public testing::Test {
 protected:
  Region& region(unsigned id) { return table[static_cast<RegionId>(id)]; }
  void fill(unsigned id, Generation generation, Bytes used) {
    free.occupy(region(id), generation, to_words(used));
  }
  void reserve(const EvacuationPlan& plan) {
    free.set_old_capacity(RegionCount(10));
    ledger.open(plan,
                {kPartitioned, free.snapshot(Generation::Young), free.snapshot(Generation::Old)});
    free.reserve_for(plan);
    ASSERT_EQ(free.inconsistency(), "");
  }
  /// The region that the request went to, or zero.
  std::size_t id_of(WordRange words) const {
    return words.empty() ? 0 : index_of(table.map().region_of(compress(words.data())));
  }
  std::size_t allocate(Bytes size, Urgency urgency = Urgency::Normal) {
    return id_of(free.carve_for_mutator(to_words(size), to_words(size), urgency));
  }
  std::size_t copy(Account account, Bytes size) {
    const WordRange words = free.carve_for_copies(account, to_words(size), to_words(size)).words;
    ledger.spend(account, Bytes(words.size_bytes()), Bytes());
    return id_of(words);
  }
  Bytes room(Purpose purpose) const { return to_bytes(free.partition(purpose).room()); }

  RegionTable table{{.size = kPartitioned * RegionCount(20), .region_size = kPartitioned}};
  Ledger ledger;
  PartitionedFreeSet free{table, ledger, kSmallestLab};
};

TEST_F(Partitions, ReservesComeFromTheTopAndOldTakesOnlyEmptyRegions) {
  fill(20, Generation::Young, 8_KiB);
  fill(3, Generation::Old, 16_KiB);
  reserve({.budgets = {{40_KiB, 20_KiB, Bytes()}}});
  EXPECT_EQ(room(Purpose::OldCollector), 16_KiB + 32_KiB);
  EXPECT_EQ(room(Purpose::Collector), 24_KiB + 32_KiB);
  EXPECT_EQ(free.capacity(Generation::Old), RegionCount(2));
  EXPECT_EQ(copy(Account::Young, 20_KiB), 20U);
  EXPECT_EQ(copy(Account::Young, 20_KiB), 18U);
  EXPECT_EQ(copy(Account::Promotion, 10_KiB), 3U);
  EXPECT_EQ(copy(Account::Promotion, 10_KiB), 19U);
}

TEST_F(Partitions, ATailTooShortToUseEarnsOldNoEmptyRegion) {
  fill(3, Generation::Old, 31_KiB);
  free.resize({.old_capacity = RegionCount(3)});
  EXPECT_EQ(free.capacity(Generation::Old), RegionCount(3));
}

TEST_F(Partitions, MutatorsTakeTheFirstTailThatFitsAndNoReserve) {
  EXPECT_EQ(allocate(32_KiB), 20U);
  free.release(region(20));
  fill(1, Generation::Young, 28_KiB);
  fill(2, Generation::Young, 12_KiB);
  reserve({.budgets = {{Bytes(1), Bytes(), Bytes()}}});
  EXPECT_EQ(allocate(16_KiB), 2U);
  EXPECT_EQ(allocate(3_KiB), 1U);
  EXPECT_EQ(allocate(kPartitioned * RegionCount(18)), 0U);
  EXPECT_EQ(allocate(kPartitioned * RegionCount(18), Urgency::LastResort), 3U);
  EXPECT_EQ(free.inconsistency(), "");
}

TEST_F(Partitions, OnlyPromotionsAreHeldToTheirBudget) {
  reserve({.budgets = {{1_KiB, 1_KiB, 1_KiB}}});
  EXPECT_EQ(copy(Account::Promotion, 2_KiB), 0U);
  EXPECT_EQ(copy(Account::Old, 30_KiB), 20U);
  EXPECT_EQ(copy(Account::Young, 30_KiB), 19U);
  EXPECT_EQ(copy(Account::Young, 30_KiB), 0U);
}

TEST_F(Partitions, CopiesOverflowIntoEmptyRegionsAsFarAsYoungsBound) {
  free.resize({.old_limit = RegionCount(1)});
  reserve({.overflow = true});
  EXPECT_EQ(copy(Account::Young, 30_KiB), 20U);
  EXPECT_EQ(copy(Account::Old, 30_KiB), 19U);
  EXPECT_EQ(free.capacity(Generation::Old), RegionCount(1));
  EXPECT_EQ(copy(Account::Old, 30_KiB), 0U);
}

TEST_F(Partitions, AShortTailThatACopyMissesIsGivenUpUntilTheNextRebuild) {
  fill(20, Generation::Young, 28_KiB);
  fill(19, Generation::Young, 22_KiB);
  reserve({.budgets = {{20_KiB, Bytes(), Bytes()}}, .shortest_kept_tail = 5_KiB});
  EXPECT_EQ(copy(Account::Young, 32_KiB), 18U);
  EXPECT_EQ(room(Purpose::Collector), 10_KiB);
  free.resize({.evacuation_reserve = 14_KiB});
  EXPECT_EQ(room(Purpose::Collector), 14_KiB);
}

TEST_F(Partitions, AsManyRegionsAsAreCollectedReturnToMutatorsEmptyOnesFirst) {
  fill(20, Generation::Young, 8_KiB);
  reserve({.budgets = {{50_KiB, 32_KiB, Bytes()}}});
  free.end_copying(RegionCount(2));
  EXPECT_EQ(room(Purpose::Collector), 24_KiB);
  EXPECT_EQ(free.capacity(Generation::Old), RegionCount(0));
}

TEST_F(Partitions, ARegionWhoseRoomIsNotAsRecordedIsNoticed) {
  fill(5, Generation::Young, 8_KiB);
  free.resize({});
  region(5).top += 1;
  EXPECT_THAT(free.inconsistency(), testing::HasSubstr("region 5"));
}

TEST(GrownRegion, IsEvacuatedWithAllThatWasAllocatedInItDuringMarking) {
  PolicySettings policies = eager_policies();
  policies.free_set = FreeSetKind::Partitions;
  SteppedHeap stepped(small_verified_heap(), policies);
  Mutator& mutator = stepped.mutator;
  const Rooted first(mutator, mutator.make<Node>(1U));
  mutator.make<Node>(2U);
  EvacuatingCycle cycle = stepped.start(CycleKind::Young);
  stepped.run_until(cycle, Phase::Mark);
  mutator.store(first, &Node::left, mutator.make<Node>(3U));
  const RegionId home = stepped.region_of(first).id;
  ASSERT_EQ(stepped.region_of(mutator.load(first, &Node::left)).id, home);
  EXPECT_EQ(stepped.finish(cycle).evacuated(), Bytes(2 * sizeof(Node)));
  EXPECT_NE(stepped.region_of(mutator.load(first, &Node::left)).id, home);
  EXPECT_EQ(mutator.load(first, &Node::left)->value, 3U);
}

}  // namespace
}  // namespace evaclab::test
