#include <gtest/gtest.h>

#include <deque>

#include "heap/api/parked.hpp"
#include "heap/base/random.hpp"
#include "heap/cycle/rescue.hpp"
#include "tests/heap/lists.hpp"

namespace evaclab::test {
namespace {

enum class Ending { Concurrent, Degenerated, Full };
constexpr auto names_of(Ending /*tag*/) { return enum_names("concurrent", "degenerated", "full"); }

/// A real heap whose mutator replaces lists at random, also with memory that old has lent.
class Borrower {
 public:
  explicit Borrower(std::uint64_t seed)
      : random_(seed), stepped_(heap_settings(seed), random_policies(random_)) {
    for (int i = 0; i < kLists; ++i) lists_.emplace_back(stepped_.mutator);
  }
  ~Borrower() {
    while (!lists_.empty()) lists_.pop_back();
  }

  /// Returns what was lent.
  Bytes run_cycle(Ending ending) {
    mutate(0.9);
    const RegionCount old_capacity = old().capacity;
    EvacuatingCycle cycle =
        stepped_.start(random_.chance(0.2) ? CycleKind::Global : CycleKind::Young);
    stepped_.run_until(cycle, random_.chance(0.5) ? Phase::Evacuate : Phase::UpdateRefs);
    if (cycle.done()) return stepped_.finish(cycle).loan;

    const RegionSize region = stepped_.heap.settings().region_size;
    EXPECT_EQ(old().capacity + region.floor(cycle.record.loan), old_capacity);
    mutate(0.5);
    for (const CycleRecord& record : finish(cycle, ending)) {
      // Taken before the generations are resized.
      EXPECT_EQ(record.after.old.capacity, old_capacity);
    }
    EXPECT_EQ(stepped_.collector.space.ledger.loan(), RegionCount());
    for (const Rooted<Node>& list : lists_) {
      EXPECT_TRUE(!list || is_list(stepped_.mutator, list, kLength));
    }
    return cycle.record.loan;
  }

 private:
  static constexpr int kLists = 12;
  static constexpr std::uint64_t kLength = 200;

  static HeapSettings heap_settings(std::uint64_t seed) {
    HeapSettings settings{
        .size = 1_MiB, .region_size = RegionSize(8_KiB), .verify = true, .seed = seed};
    if (seed % 2 == 1)
      settings.faults[Fault::YoungCopy] = settings.faults[Fault::Promotion] = 0.001;
    return settings;
  }

  static PolicySettings random_policies(Random& random) {
    PolicySettings settings = eager_policies(Age(random.between(1, 4)));
    settings.evac_waste = 1.2 + 2 * random.fraction();
    settings.evac_reserve = Percent{5 + 30 * random.fraction()};
    settings.reserve_sizing = all_of<ReserveSizing>()[random.below(2)];
    return settings;
  }

  std::vector<CycleRecord> finish(EvacuatingCycle& cycle, Ending ending) {
    if (ending == Ending::Concurrent) return {stepped_.finish(cycle)};
    const Parked parked(stepped_.mutator);
    PhaseRunner runner(stepped_.collector);
    const Recovery recovery = ending == Ending::Full ? Recovery::Full : Recovery::Degenerate;
    return Rescue(stepped_.collector, runner).carry_out({.recovery = recovery}, &cycle);
  }

  GenerationSnapshot old() const { return stepped_.collector.snapshot().old; }

  /// Uses up to `share` of the mutator's space.
  void mutate(double share) {
    const Bytes space =
        stepped_.collector.snapshot().mutator_available.scaled(share * random_.fraction());
    for (Bytes used = list_size(kLength) * 4; used < space; used += list_size(kLength) * 2) {
      lists_[random_.below(kLists)] = make_list(stepped_.mutator, kLength);
    }
  }

  Random random_;
  SteppedHeap stepped_;
  std::deque<Rooted<Node>> lists_;
};

TEST(Loans, AreAllRepaidHoweverTheirCycleEnds) {
  EnumMap<Ending, int> loans;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    Borrower heap(seed);
    Random endings(~seed);
    for (int i = 0; i < 8; ++i) {
      const Ending ending = all_of<Ending>()[endings.below(kEnumSize<Ending>)];
      if (!heap.run_cycle(ending).is_zero()) ++loans[ending];
    }
  }
  for (const Ending ending : all_of<Ending>()) EXPECT_GE(loans[ending], 20) << name_of(ending);
}

}  // namespace
}  // namespace evaclab::test
