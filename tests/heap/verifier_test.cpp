#include <gmock/gmock.h>

#include "tests/heap/lists.hpp"

namespace evaclab::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Verification : public testing::Test {
 protected:
  /// A way around the barriers.
  static Slot& raw_slot(Ptr<Node> node, std::size_t index) {
    return node->slots(node->header())[index];
  }
  std::string complaint(Cycle& cycle) {
    try {
      stepped.finish(cycle);
    } catch (const Corruption& corruption) {
      return corruption.what();
    }
    return "";
  }

  SteppedHeap stepped{small_verified_heap(), eager_policies(Age(1))};
  Mutator& mutator = stepped.mutator;
  Rooted<Node> list{mutator, make_list(mutator, 100)};
};

TEST_F(Verification, NamesTheHolderSlotTargetAndPhaseOfADanglingReference) {
  raw_slot(list, 1).store(compress(stepped.collector.space.regions.all()[4].bottom));
  EvacuatingCycle cycle = stepped.start(CycleKind::Young);
  EXPECT_THAT(complaint(cycle),
              AllOf(HasSubstr("references-are-valid"), HasSubstr("before marking"),
                    HasSubstr("slot 1 of the object at"), HasSubstr("(young region 1)"),
                    HasSubstr("(free region 5)")));
}

TEST_F(Verification, FindsAStoreThatWasNotRemembered) {
  tenure_all(stepped);
  const Ref young = stepped.ref_of(mutator.make<Node>(1U));
  raw_slot(list, 1).store(young);
  EvacuatingCycle cycle = stepped.start(CycleKind::Young);
  EXPECT_THAT(complaint(cycle), HasSubstr("remembered-set-is-complete"));
}

TEST_F(Verification, FindsAStoreThatWasNotLogged) {
  EvacuatingCycle cycle = stepped.start(CycleKind::Young);
  stepped.run_until(cycle, Phase::Mark);
  const Rooted hidden(mutator, mutator.load(list, &Node::left));
  raw_slot(list, 0).store(Ref::Null);
  EXPECT_THAT(complaint(cycle), HasSubstr("marking-is-complete"));
}

TEST_F(Verification, FindsASlotThatWasNotUpdated) {
  const Ref original = stepped.ref_of(list);
  EvacuatingCycle cycle = stepped.start(CycleKind::Young);
  stepped.run_until(cycle, Phase::FinalUpdateRefs);
  raw_slot(list, 1).store(original);
  EXPECT_THAT(complaint(cycle), HasSubstr("references-are-updated"));
}

}  // namespace
}  // namespace evaclab::test
