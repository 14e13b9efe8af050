#include "heap/contract/rules.hpp"

#include <gmock/gmock.h>

#include "tests/policies/heaps.hpp"

namespace evaclab {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(Rules, ATriggerAsksForACycleThatCanStartAndNamesItsRule) {
  const auto broken = [](OldState old, CycleKind kind, const char* rule) {
    return broken_rule(TriggerSnapshot{.old = {old}}, Trigger{kind, rule});
  };
  EXPECT_EQ(broken(OldState::Idle, CycleKind::Old, "mine"), "");
  EXPECT_EQ(broken(OldState::Marking, CycleKind::Global, "mine"), "");
  EXPECT_THAT(broken(OldState::Evacuating, CycleKind::Old, "mine"), HasSubstr("not idle"));
  EXPECT_THAT(broken(OldState::Idle, CycleKind::Mixed, "mine"), StartsWith("trigger-is-valid"));
  EXPECT_THAT(broken(OldState::Idle, CycleKind::Young, ""), HasSubstr("no rule"));
}

TEST(Rules, AChoiceHoldsOnlyWhatWasOfferedAndCanBeDone) {
  MarkedHeap marked;
  marked.add_many(2, 0.5);
  marked.add(0.5, Age(), Generation::Old);
  marked.marked.back().humongous = true;
  const RegionSnapshot young = marked.marked.front();
  const RegionSnapshot humongous = marked.marked.back();
  const RegionSnapshot old = marked.candidates.front();
  RegionSnapshot forged = young;
  forged.live = Bytes();
  const auto broken = [&](const RegionChoice& choice, Mode mode = Mode::Generational) {
    return broken_rule(marked.snapshot(), choice, mode);
  };
  EXPECT_EQ(broken({{young, old}, {humongous}}), "");
  EXPECT_THAT(broken({{young, young}}), HasSubstr("twice"));
  EXPECT_THAT(broken({{young}, {young}}), HasSubstr("twice"));
  EXPECT_THAT(broken({{RegionSnapshot{.id = RegionId{99}}}}), HasSubstr("region 99"));
  EXPECT_THAT(broken({{forged}}), HasSubstr("changed"));
  EXPECT_THAT(broken({{humongous}}), HasSubstr("never copied"));
  EXPECT_THAT(broken({{}, {old}}), HasSubstr("only young"));
  EXPECT_THAT(broken({{}, {young}}, Mode::Single), HasSubstr("generational"));
  EXPECT_EQ(broken_rule(marked.candidates, {old}), "");
  EXPECT_THAT(broken_rule(marked.candidates, {old, old}), HasSubstr("twice"));
  EXPECT_THAT(broken_rule(marked.candidates, {young}), HasSubstr("not been offered"));
}

TEST(Rules, APlanKeepsToTheChoiceAndToTheSpaceOnItsSideOfTheBoundary) {
  MarkedHeap marked{.heap = heap_of(generation(20, 10), generation(20, 15))};
  const RegionId id = marked.add(0.5);
  const auto broken = [&](const EvacuationPlan& plan) {
    return broken_rule(marked.heap, {marked.marked}, plan, Mode::Generational);
  };
  const auto paying = [&](Bytes young, Bytes promotion, Bytes old, std::uint64_t old_capacity) {
    return broken({.collection_set = {id},
                   .old_capacity = RegionCount(old_capacity),
                   .budgets = {{young, promotion, old}}});
  };
  EXPECT_THAT(broken({.collection_set = {id, id}}), StartsWith("plan-is-valid"));
  EXPECT_THAT(broken({.promote_in_place = {id}}), StartsWith("plan-is-valid"));
  EXPECT_THAT(broken({.collection_set = {id}, .loan = RegionCount(6)}), HasSubstr("the loan"));
  EXPECT_EQ(paying(regions(10), regions(3), regions(2), 20), "");
  EXPECT_EQ(paying(regions(15), {}, {}, 0), "");
  EXPECT_THAT(paying(regions(10), {}, {}, 21), HasSubstr("young copies"));
  EXPECT_THAT(paying({}, regions(3), Bytes(0) - Bytes(1), 20), HasSubstr("old copies"));
  EXPECT_THAT(paying({}, {}, {}, 41), StartsWith("capacity-adds-up"));
}

TEST(Rules, EveryFigureHasItsRange) {
  const SizingSnapshot sizing{heap_of(generation(20, 0), generation(0, 0))};
  const HeapSettings heap{.region_size = kRegion};
  const CompactionSnapshot compaction{.survivors = RegionCount(5)};
  for (const std::string& broken :
       {broken_rule(Age(1)), broken_rule(kNeverTenure), broken_rule(heap, kSmallestLab),
        broken_rule(heap, heap.largest_lab), broken_rule(compaction, RegionCount(5)),
        broken_rule(sizing, {RegionCount(20), regions(20)}, Mode::Generational),
        broken_rule({FailedRequest::OldCopy}, Recovery::Continue), broken_rule(Pacing::Sleep, 1)}) {
    EXPECT_EQ(broken, "");
  }
  for (const std::string& broken :
       {broken_rule(Age(0)), broken_rule(Age(17)), broken_rule(heap, kSmallestLab - Words(1)),
        broken_rule(heap, heap.largest_lab + Words(1)), broken_rule(compaction, RegionCount(6)),
        broken_rule(sizing, {RegionCount(), regions(21)}, Mode::Generational),
        broken_rule({FailedRequest::Allocation}, Recovery::Continue), broken_rule(Pacing::Sleep, 0),
        broken_rule(std::optional(Duration()))}) {
    EXPECT_THAT(broken, StartsWith("answer-in-range"));
  }
  EXPECT_THAT(broken_rule(sizing, {RegionCount(1)}, Mode::Single), StartsWith("capacity-adds-up"));
}

}  // namespace
}  // namespace evaclab
