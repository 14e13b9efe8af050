#include <stdexcept>

#include "heap/api/parked.hpp"
#include "heap/cycle/rescue.hpp"
#include "tests/heap/lists.hpp"

namespace evaclab::test {
namespace {

/// A young array larger than young's share of the heap, as a last-resort allocation leaves one.
class OverdrawnYoung : public testing::Test {
 protected:
  explicit OverdrawnYoung(Age tenuring_age = Age(1))
      : stepped(small_verified_heap(), eager_policies(tenuring_age)) {
    stepped.collector.space.free->set_old_capacity(RegionCount(0));
    array = mutator.make_array<std::byte>((3_MiB).count());
    list = make_list(mutator, kLength);
    stepped.collect();
  }

  static constexpr std::uint64_t kLength = 2000;
  SteppedHeap stepped;
  Mutator& mutator = stepped.mutator;
  Rooted<Array<std::byte>> array{mutator};
  Rooted<Node> list{mutator};
};

TEST_F(OverdrawnYoung, RepaysItsLoanAfterAPromotionInPlace) {
  EXPECT_GE(stepped.collect().promoted_in_place, 3_MiB);
  EXPECT_TRUE(is_list(mutator, list, kLength));
}

class OverdrawnYoungThatNeverTenures : public OverdrawnYoung {
 protected:
  OverdrawnYoungThatNeverTenures() : OverdrawnYoung(kNeverTenure) {}
};

TEST_F(OverdrawnYoungThatNeverTenures, GetsNoBudgetThatItCannotSpend) {
  EXPECT_FALSE(stepped.collect().failed_a_copy());
}

TEST(RegionAge, DoesNotCountTowardsObjectsMadeLater) {
  PolicySettings policies = eager_policies();
  policies.garbage_threshold = Percent{100};
  SteppedHeap stepped(small_verified_heap(), policies);
  const Rooted first(stepped.mutator, stepped.mutator.make<Node>(1U));
  for (int cycle = 0; cycle < 3; ++cycle) stepped.collect();
  const Rooted list(stepped.mutator, make_list(stepped.mutator, 100));
  EXPECT_GE(to_bytes((*stepped.collect().census)[Age(0)]), list_size(100));
}

TEST(RegionAge, SurvivesAFullCompaction) {
  PolicySettings policies = eager_policies();
  policies.garbage_threshold = Percent{100};
  SteppedHeap stepped(small_verified_heap(), policies);
  const Rooted list(stepped.mutator, make_list(stepped.mutator, 2000));
  for (int cycle = 0; cycle < 3; ++cycle) stepped.collect();
  stepped.compact();
  EXPECT_EQ((*stepped.collect().census)[Age(0)], Words(0));
}

class Rescuing : public testing::Test {
 protected:
  std::vector<CycleRecord> rescue_by_full(EvacuatingCycle* cycle) {
    const Parked parked(stepped.mutator);
    return rescue.carry_out({.recovery = Recovery::Full}, cycle);
  }

  SteppedHeap stepped;
  PhaseRunner runner{stepped.collector};
  Rescue rescue{stepped.collector, runner};
  Rooted<Node> list{stepped.mutator, make_list(stepped.mutator, 2000)};
};

TEST_F(Rescuing, AFullCycleSpansItsPause) {
  const CycleRecord full = rescue_by_full(nullptr).back();
  EXPECT_LE(full.phase_times[Phase::Full], full.end - full.start);
}

TEST_F(Rescuing, AFullCycleAfterMarkingCountsNoDegeneratedOne) {
  EvacuatingCycle cycle = stepped.start(CycleKind::Young);
  stepped.run_until(cycle, Phase::Evacuate);
  for (const CycleRecord& record : rescue_by_full(&cycle)) EXPECT_FALSE(record.degenerated);
}

struct Refusing : Record<0> {
  explicit Refusing(bool refuses) {
    if (refuses) throw std::invalid_argument("refused");
  }
  std::uint64_t value = 0;
};

TEST(Allocation, AConstructorThatThrowsLeavesTheRegionWalkable) {
  SteppedHeap stepped;
  Mutator& mutator = stepped.mutator;
  // Recycled memory holds anything: here, what would pass for the header of a large data array.
  std::ranges::fill(mutator.make_array<std::uint64_t>(4000)->values(),
                    Header::of(ObjectKind::DataArray, 16_KiB).bits());
  stepped.collect();
  const Rooted list(mutator, make_list(mutator, 10));
  stepped.collector.space.free->close(stepped.region_of(list));
  EvacuatingCycle cycle = stepped.start(CycleKind::Young);
  stepped.run_until(cycle, Phase::Mark);
  mutator.make<Node>(0U);
  *mutator.top = Header::of(ObjectKind::DataArray, 16_KiB).bits();
  EXPECT_THROW(mutator.make<Refusing>(true), std::invalid_argument);
  const Rooted holder(mutator, mutator.make<Node>(11U, list));
  stepped.finish(cycle);
  EXPECT_TRUE(is_list(mutator, holder, 11));
}

}  // namespace
}  // namespace evaclab::test
