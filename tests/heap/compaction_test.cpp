#include "heap/base/random.hpp"
#include "tests/heap/lists.hpp"

namespace evaclab::test {
namespace {

class FullCompaction : public testing::TestWithParam<unsigned> {
 protected:
  static HeapSettings settings(Mode mode) {
    HeapSettings settings = small_verified_heap(mode);
    settings.parallel_gc_threads = GetParam();
    return settings;
  }
};

TEST_P(FullCompaction, KeepsObjectsOfEverySize) {
  SteppedHeap stepped(settings(Mode::Single), eager_policies(kNeverTenure, Mode::Single));
  Mutator& mutator = stepped.mutator;
  constexpr std::size_t kArrays = 300;
  const Rooted table(mutator, mutator.make_refs<Array<std::size_t>>(kArrays));
  Random random(1);
  for (int round = 0; round < 5; ++round) {
    for (std::size_t i = 0; i < kArrays; ++i) {
      if (round > 0 && random.chance(0.5)) continue;
      const auto array = mutator.make_array<std::size_t>(random.below(2U << random.below(13)));
      std::ranges::fill(array->values(), i);
      mutator.store(table, i, array);
    }
    stepped.compact();
    for (std::size_t i = 0; i < kArrays; ++i) {
      const auto values = mutator.load(table, i)->values();
      ASSERT_EQ(std::ranges::count(values, i), values.size());
    }
  }
}

TEST_P(FullCompaction, TenuresSurvivorsWhateverTheirAge) {
  SteppedHeap stepped(settings(Mode::Generational), eager_policies(Age(15)));
  const Rooted list(stepped.mutator, make_list(stepped.mutator, 20'000));
  const CycleRecord record = stepped.compact();
  EXPECT_EQ(record.promoted(), list_size(20'000));
  EXPECT_EQ(record.after.young.regions, RegionCount(0));
  EXPECT_LE(record.after.old.regions, RegionCount(15 + GetParam()));
  EXPECT_TRUE(is_list(stepped.mutator, list, 20'000));
}

TEST_P(FullCompaction, RemembersWhatStaysYoungWhenOldIsFull) {
  PolicySettings policies = eager_policies(Age(15));
  policies.young = {90};
  SteppedHeap stepped(settings(Mode::Generational), policies);
  const Rooted list(stepped.mutator, make_list(stepped.mutator, 60'000));
  const CycleRecord record = stepped.compact();
  EXPECT_GT(record.after.young.regions, RegionCount(0));
  EXPECT_GT(record.after.old.regions, RegionCount(0));
  stepped.collect();
  EXPECT_TRUE(is_list(stepped.mutator, list, 60'000));
}

TEST_P(FullCompaction, MovesHumongousObjectsToMakeAGap) {
  SteppedHeap stepped(settings(Mode::Single), eager_policies(kNeverTenure, Mode::Single));
  Mutator& mutator = stepped.mutator;
  constexpr std::size_t kArrays = 56;
  constexpr std::size_t kTwoRegions = 10'000;
  const Rooted table(mutator, mutator.make_refs<RefArray<Node>>(kArrays));
  for (std::size_t i = 0; i < kArrays; ++i) {
    mutator.make_refs<Node>(kTwoRegions);
    const Rooted array(mutator, mutator.make_refs<Node>(kTwoRegions));
    mutator.store(array, kTwoRegions - 1, mutator.make<Node>(i));
    mutator.store(table, i, array);
  }
  const RegionCount wanted(100);
  EXPECT_LT(stepped.compact().after.largest_free_run, wanted);
  const Words request = to_words(32_KiB * wanted.count());
  EXPECT_GE(stepped.compact({&request, 1}).after.largest_free_run, wanted);
  for (std::size_t i = 0; i < kArrays; ++i) {
    ASSERT_EQ(mutator.load(mutator.load(table, i), kTwoRegions - 1)->value, i);
  }
}

INSTANTIATE_TEST_SUITE_P(Workers, FullCompaction, testing::Values(1U, 4U));

}  // namespace
}  // namespace evaclab::test
