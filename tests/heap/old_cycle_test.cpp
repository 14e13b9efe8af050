#include "heap/cycle/old_cycle.hpp"

#include "tests/heap/lists.hpp"

namespace evaclab::test {
namespace {

class OldMarking : public testing::Test {
 protected:
  /// Two old lists whose nodes alternate in memory.
  OldMarking() {
    for (std::uint64_t number = 1; number <= kLength; ++number) {
      mutator.make<Node>(0U);
      kept = mutator.make<Node>(number, kept);
      other = mutator.make<Node>(number, other);
    }
    tenure_all(stepped);
  }

  static constexpr std::uint64_t kLength = 2000;
  SteppedHeap stepped{small_verified_heap(), eager_policies(Age(1))};
  Mutator& mutator = stepped.mutator;
  Rooted<Node> kept{mutator};
  Rooted<Node> other{mutator};
};

TEST_F(OldMarking, FeedsMixedCyclesThatCompactOld) {
  other = nullptr;
  OldCycle old(stepped.collector, stepped.collect(CycleKind::Old));
  const CycleRecord marking = stepped.finish(old);
  EXPECT_EQ(marking.live, list_size(kLength));

  const CycleRecord mixed = stepped.collect();
  EXPECT_EQ(mixed.kind, CycleKind::Mixed);
  EXPECT_GT(mixed.budgets[Account::Old].copied, Bytes(0));
  EXPECT_LT(mixed.after.old.regions, marking.after.old.regions);
  EXPECT_TRUE(is_list(mutator, kept, kLength));
}

TEST_F(OldMarking, KeepsItsSnapshotAcrossYoungCycles) {
  OldCycle old(stepped.collector, stepped.collect(CycleKind::Old));
  const Rooted hidden(mutator, mutator.make<Node>(kLength, mutator.load(other, &Node::left)));
  mutator.store(other, &Node::left, nullptr);
  tenure_all(stepped);
  EXPECT_EQ(stepped.finish(old).marked_objects, 2 * kLength);
  EXPECT_TRUE(is_list(mutator, hidden, kLength));
}

TEST_F(OldMarking, FindsOldObjectsThatOnlyYoungOnesReach) {
  other = mutator.make<Node>(kLength + 1, other);
  OldCycle old(stepped.collector, stepped.collect(CycleKind::Old));
  EXPECT_EQ(stepped.finish(old).marked_objects, 2 * kLength);
}

TEST_F(OldMarking, ForgetsTheSlotsOfDeadObjects) {
  mutator.store(kept, &Node::right, make_list(mutator, 3));
  mutator.store(other, &Node::right, make_list(mutator, 10));
  other = nullptr;
  OldCycle old(stepped.collector, stepped.collect(CycleKind::Old));
  stepped.finish(old);
  EXPECT_EQ(stepped.collect().marked_objects, 3U);
}

TEST_F(OldMarking, IsAbandonedByGlobalAndFullCycles) {
  stepped.collect(CycleKind::Old);
  EXPECT_EQ(stepped.collect(CycleKind::Global).live, list_size(2 * kLength));
  EXPECT_FALSE(stepped.collector.old_marker.is_active());
  stepped.collect(CycleKind::Old);
  EXPECT_EQ(stepped.compact().live, list_size(2 * kLength));
  EXPECT_EQ(stepped.heap.rare_paths()[RarePath::AbandonedOldMark], 2U);
}

}  // namespace
}  // namespace evaclab::test
