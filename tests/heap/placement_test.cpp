#include <gtest/gtest.h>

#include "tests/heap/stepped_heap.hpp"

namespace evaclab::test {
namespace {

TEST(Placement, AMutatorsAddressesRiseFromRegionToRegion) {
  SteppedHeap stepped;
  Ref previous = Ref::Null;
  while (stepped.mutator.allocated() < 256_KiB) {
    const Ref next = stepped.ref_of(stepped.mutator.make<Node>(0U));
    ASSERT_GT(next, previous);
    previous = next;
  }
}

TEST(Placement, ATightHeapWhoseHumongousObjectsDieKeepsAdjacentRegionsFree) {
  SteppedHeap stepped({.size = 320_KiB, .region_size = RegionSize(32_KiB)});
  FreeSet& free = *stepped.collector.space.free;
  const std::span<Region> regions = stepped.collector.space.regions.all();
  const Words two_regions = to_words(64_KiB);
  const auto carve = [&](Words size) {
    return free.carve_for_mutator(size, size, Urgency::LastResort);
  };
  ASSERT_EQ(carve(two_regions).data(), regions[0].bottom);
  for (Region& region : regions.subspan(2)) free.occupy(region, Generation::Young, Words(1));
  free.release(regions[0]);
  free.release(regions[5]);
  EXPECT_EQ(carve(Words(1)).data(), regions[5].bottom);
  EXPECT_FALSE(carve(two_regions).empty());
}

TEST(Placement, APartThatWasMadeFirstFollowsItsHolderInEveryCopy) {
  SteppedHeap stepped;
  Mutator& mutator = stepped.mutator;
  const Rooted holders(mutator, mutator.make_refs<Node>(10));
  for (std::size_t i = 0; i < 10; ++i) {
    mutator.store(holders, i, mutator.make<Node>(i, mutator.make<Node>(i)));
  }
  for (int cycle = 0; cycle < 2; ++cycle) {
    stepped.collector.space.free->close(stepped.region_of(holders));
    ASSERT_GE(stepped.collect().evacuated(), Bytes(20 * sizeof(Node)));
    for (std::size_t i = 0; i < 10; ++i) {
      const Ptr<Node> holder = mutator.load(holders, i);
      EXPECT_EQ(mutator.load(holder, &Node::left).operator->(), holder.operator->() + 1);
    }
  }
}

TEST(Placement, CopiesThatOpenTheirRegionTakeNothingFromMutators) {
  SteppedHeap stepped;
  const Rooted list(stepped.mutator, stepped.mutator.make<Node>(0U));
  stepped.mutator.store(list, &Node::left, stepped.mutator.make<Node>(1U));
  EvacuatingCycle cycle = stepped.start(CycleKind::Young);
  stepped.run_until(cycle, Phase::Evacuate);
  const HeapSnapshot heap = stepped.collector.snapshot();
  const Balance& budget = stepped.collector.space.ledger[Account::Young];
  ASSERT_FALSE(budget.held.is_zero());
  // The root's copy has opened one of the regions that the budget comes to.
  EXPECT_EQ(heap.young.free_regions - heap.region_size.floor(heap.mutator_available),
            heap.region_size.ceil(budget.reserved + budget.borrowed) - RegionCount(1));
  stepped.finish(cycle);
}

TEST(Placement, AMutatorThatCannotAssistItselfOutOfDebtGetsSmallTlabs) {
  SteppedHeap stepped(small_verified_heap(), preset_settings(Preset::Tuned, Mode::Generational));
  const Space& space = stepped.collector.space;
  EvacuatingCycle cycle = stepped.start(CycleKind::Young);
  stepped.run_until(cycle, Phase::Mark);
  const auto next_tlab = [&] {
    const Bytes before = space.allocated();
    while (space.allocated() == before) stepped.mutator.make<Node>(0U);
    return space.allocated() - before;
  };
  Bytes largest;
  while (!stepped.collector.pacer.would_exceed(32_KiB)) largest = std::max(largest, next_tlab());
  EXPECT_EQ(largest, 32_KiB);
  const Bytes left = space.available_estimate();
  EXPECT_LE(next_tlab(), left / 256);
  stepped.finish(cycle);
}

}  // namespace
}  // namespace evaclab::test
