#include "tests/heap/lists.hpp"

namespace evaclab::test {
namespace {

TEST(YoungCycle, MovesWhatIsLiveAndFreesTheRest) {
  SteppedHeap stepped;
  const Rooted list(stepped.mutator, make_list(stepped.mutator, 1000));
  const Ref before = stepped.ref_of(list);
  const CycleRecord record = stepped.collect();
  EXPECT_NE(stepped.ref_of(list), before);
  EXPECT_TRUE(is_list(stepped.mutator, list, 1000));
  EXPECT_EQ(record.marked_objects, 1000U);
  EXPECT_EQ(record.budgets[Account::Young].copied, list_size(1000));
  EXPECT_EQ(record.after.young.regions, RegionCount(1));
}

TEST(YoungCycle, SkipsEvacuationWhenEverythingIsDead) {
  SteppedHeap stepped;
  make_list(stepped.mutator, 5000);
  EvacuatingCycle cycle = stepped.start(CycleKind::Young);
  stepped.run_until(cycle, Phase::Evacuate);
  EXPECT_TRUE(cycle.done());
  EXPECT_GE(cycle.record.immediate_garbage, list_size(10'000));
  EXPECT_EQ(stepped.collector.snapshot().young.regions, RegionCount(0));
}

TEST(YoungCycle, KeepsAnObjectThatIsHiddenDuringMarking) {
  SteppedHeap stepped;
  Mutator& mutator = stepped.mutator;
  const Rooted list(mutator, make_list(mutator, 100));
  EvacuatingCycle cycle = stepped.start(CycleKind::Young);
  stepped.run_until(cycle, Phase::Mark);
  const Rooted hidden(mutator, mutator.make<Node>(100U, mutator.load(list, &Node::left)));
  mutator.store(list, &Node::left, nullptr);
  EXPECT_EQ(stepped.finish(cycle).marked_objects, 100U);
  EXPECT_TRUE(is_list(mutator, hidden, 100));
}

TEST(YoungCycle, LoadsCopyTheirObjectAndWritesToItLast) {
  SteppedHeap stepped;
  Mutator& mutator = stepped.mutator;
  const Rooted list(mutator, make_list(mutator, 100));
  EvacuatingCycle cycle = stepped.start(CycleKind::Young);
  stepped.run_until(cycle, Phase::Evacuate);
  const Ptr<Node> second = mutator.load(list, &Node::left);
  EXPECT_FALSE(stepped.collector.space.regions.in_collection_set(stepped.region_of(second)));
  EXPECT_EQ(stepped.heap.rare_paths()[RarePath::MutatorWonCopy], 1U);
  second->value = 7;
  stepped.finish(cycle);
  EXPECT_EQ(mutator.load(list, &Node::left)->value, 7U);
}

TEST(YoungCycle, CompareAndSetSeesThroughAStaleTwin) {
  SteppedHeap stepped;
  Mutator& mutator = stepped.mutator;
  const Rooted list(mutator, make_list(mutator, 100));
  const Rooted second(mutator, mutator.load(list, &Node::left));
  EvacuatingCycle cycle = stepped.start(CycleKind::Young);
  stepped.run_until(cycle, Phase::Evacuate);
  EXPECT_FALSE(mutator.compare_and_set(second, &Node::left, list, nullptr));
  EXPECT_TRUE(mutator.compare_and_set(list, &Node::left, second, nullptr));
  stepped.finish(cycle);
  EXPECT_FALSE(mutator.load(list, &Node::left));
}

TEST(YoungCycle, PromotesAtTheThresholdAndCountsAges) {
  SteppedHeap stepped(small_verified_heap(), eager_policies(Age(2)));
  const Rooted list(stepped.mutator, make_list(stepped.mutator, 500));
  for (const Age age : {Age(0), Age(1)}) {
    const CycleRecord record = stepped.collect();
    EXPECT_EQ((*record.census)[age], to_words(list_size(500)));
    EXPECT_EQ(record.promoted(), Bytes(0));
  }
  EXPECT_EQ(stepped.collect().promoted(), list_size(500));
  EXPECT_EQ(stepped.region_of(list).generation, Generation::Old);
  EXPECT_TRUE(is_list(stepped.mutator, list, 500));
}

TEST(YoungCycle, FindsYoungObjectsThroughOldOnesWithoutMarkingOld) {
  SteppedHeap stepped(small_verified_heap(), eager_policies(Age(1)));
  Mutator& mutator = stepped.mutator;
  const Rooted old(mutator, make_list(mutator, 500));
  tenure_all(stepped);
  mutator.store(old, &Node::right, make_list(mutator, 10));
  EXPECT_EQ(stepped.collect().marked_objects, 10U);
  EXPECT_EQ(stepped.collect().promoted(), list_size(10));
  EXPECT_EQ(stepped.collect().marked_objects, 0U);
  EXPECT_TRUE(is_list(mutator, mutator.load(old, &Node::right), 10));
}

TEST(YoungCycle, PromotesAHumongousArrayInPlaceWithItsYoungElements) {
  SteppedHeap stepped(small_verified_heap(), eager_policies(Age(1)));
  Mutator& mutator = stepped.mutator;
  const Rooted array(mutator, mutator.make_refs<Node>(50'000));
  const Ref before = stepped.ref_of(array);
  stepped.collect();
  mutator.store(array, 49'999, make_list(mutator, 10));
  EXPECT_EQ(stepped.collect().promoted_in_place, Bytes(200'008));
  stepped.collect();
  EXPECT_EQ(stepped.ref_of(array), before);
  EXPECT_TRUE(is_list(mutator, mutator.load(array, 49'999), 10));
}

TEST(YoungCycle, AFailedCopyStaysAndKeepsItsRegion) {
  HeapSettings settings = small_verified_heap();
  settings.faults[Fault::YoungCopy] = 0.5;
  SteppedHeap stepped(settings);
  const Rooted list(stepped.mutator, make_list(stepped.mutator, 1000));
  for (int round = 0; round < 3; ++round) {
    const CycleRecord record = stepped.collect();
    const Balance& young = record.budgets[Account::Young];
    EXPECT_GT(young.failed_objects, 0U);
    EXPECT_EQ(young.failed_bytes + young.copied, record.collected_live[Generation::Young]);
    EXPECT_EQ(record.kept_regions, record.collected_regions[Generation::Young]);
    EXPECT_TRUE(is_list(stepped.mutator, list, 1000));
  }
}

TEST(YoungCycle, ARefusedPromotionStaysYoung) {
  HeapSettings settings = small_verified_heap();
  settings.faults[Fault::Promotion] = 1;
  SteppedHeap stepped(settings, eager_policies(Age(1)));
  const Rooted list(stepped.mutator, make_list(stepped.mutator, 100));
  stepped.collect();
  stepped.mutator.make<Node>(0U);
  const CycleRecord record = stepped.collect();
  EXPECT_EQ(record.budgets[Account::Promotion].failed_objects, 100U);
  EXPECT_EQ(stepped.region_of(list).generation, Generation::Young);
}

TEST(GlobalCycle, FreesDeadOldObjectsAndForgetsTheirSlots) {
  SteppedHeap stepped(small_verified_heap(), eager_policies(Age(1)));
  Mutator& mutator = stepped.mutator;
  const Rooted kept(mutator, make_list(mutator, 100));
  Rooted doomed(mutator, make_list(mutator, 100));
  tenure_all(stepped);
  mutator.store(doomed, &Node::right, make_list(mutator, 10));
  doomed = nullptr;
  EXPECT_EQ(stepped.collect(CycleKind::Global).live, list_size(100));
  EXPECT_EQ(stepped.collect().marked_objects, 0U);
  EXPECT_TRUE(is_list(mutator, kept, 100));
}

TEST(GlobalCycle, LeavesAloneTheOldRegionWhoseRestItCountsOn) {
  PolicySettings policies = eager_policies(Age(1));
  policies.generation_sizing = built_in::kAdaptiveSizing;
  SteppedHeap stepped(small_verified_heap(), policies);
  const Rooted list(stepped.mutator, make_list(stepped.mutator, 100));
  for (int cycle = 0; cycle < 4; ++cycle) stepped.collect();
  ASSERT_EQ(stepped.region_of(list).generation, Generation::Old);
  for (int cycle = 0; cycle < 3; ++cycle) {
    const CycleRecord record = stepped.collect(CycleKind::Global);
    EXPECT_EQ(record.collected_regions[Generation::Old], RegionCount(0));
    EXPECT_FALSE(record.failed_a_copy());
  }
}

TEST(Marking, ALongListNeedsNoDeepStack) {
  SteppedHeap stepped({.size = 64_MiB, .mode = Mode::Single},
                      eager_policies(kNeverTenure, Mode::Single));
  const Rooted list(stepped.mutator, make_list(stepped.mutator, 300'000));
  EXPECT_EQ(stepped.collect(CycleKind::Global).marked_objects, 300'000U);
}

}  // namespace
}  // namespace evaclab::test
