#include <atomic>
#include <mutex>
#include <thread>

#include "heap/api/global.hpp"
#include "heap/api/parked.hpp"
#include "tests/heap/lists.hpp"

namespace evaclab::test {
namespace {

class Records : public EventSink {
 public:
  void on_cycle(const CycleRecord& record) override {
    const std::lock_guard lock(mutex_);
    if (record.degenerated) ++degenerated_[record.failure->point];
    if (record.kind == CycleKind::Full) ++full_;
  }
  int degenerated_at(DegenerationPoint point) {
    const std::lock_guard lock(mutex_);
    return degenerated_[point];
  }
  int full() const { return full_; }

 private:
  std::mutex mutex_;
  EnumMap<DegenerationPoint, int> degenerated_;
  std::atomic<int> full_ = 0;
};

struct RunningHeap {
  RunningHeap(const HeapSettings& settings, const PolicySettings& policies)
      : heap(settings, make_policies(policies, settings), records) {}

  Records records;
  Heap heap;
};

/// Each thread counts its visits in its own word of shared counters, among garbage that keeps them
/// moving. A lost write or a split identity makes the totals differ.
void count_visits_until(Heap& heap, std::size_t threads, std::size_t counters, std::size_t words,
                        const std::function<bool()>& done) {
  using Counter = Array<std::uint64_t>;
  Global<RefArray<Counter>> table(heap);
  Mutator main(heap, "main");
  table.store(main, main.make_refs<Counter>(counters));
  for (std::size_t i = 0; i < counters; ++i) {
    const Ptr<Counter> counter = main.make_array<std::uint64_t>(words);
    main.store(table.load(main), i, counter);
  }

  std::vector<std::uint64_t> visits(threads);
  const auto visit = [&](std::size_t thread) {
    Mutator mutator(heap, "visitor");
    while (!done()) {
      for (std::size_t i = 0; i < counters; ++i, ++visits[thread]) {
        ++mutator.load(table.load(mutator), i)->values()[thread];
        mutator.make<Node>(0U);
      }
    }
  };
  {
    const Parked parked(main);
    std::vector<std::jthread> visitors;
    visitors.reserve(threads);
    for (std::size_t thread = 0; thread < threads; ++thread) visitors.emplace_back(visit, thread);
  }
  for (std::size_t i = 0; i < counters; ++i) {
    for (std::size_t thread = 0; thread < threads; ++thread) {
      ASSERT_EQ(main.load(table.load(main), i)->values()[thread], visits[thread] / counters);
    }
  }
}

TEST(RunningHeap, MutatorsWinAndLoseTheForwardingRace) {
  PolicySettings policies = eager_policies(kNeverTenure, Mode::Single);
  policies.evac_reserve = {40};
  RunningHeap running({.size = 32_MiB,
                       .mode = Mode::Single,
                       .gc_threads = 2,
                       .parallel_gc_threads = 4,
                       .verify = true},
                      policies);
  count_visits_until(running.heap, 3, 60, 10'000, [&] {
    const RarePathCounts paths = running.heap.rare_paths();
    return paths[RarePath::MutatorWonCopy] > 0 && paths[RarePath::MutatorLostCopy] > 0;
  });
}

class Degeneration : public testing::TestWithParam<std::pair<Fault, DegenerationPoint>> {};

TEST_P(Degeneration, FinishesTheCycleFromWhereItWas) {
  const auto [fault, point] = GetParam();
  HeapSettings settings = small_verified_heap();
  settings.faults[fault] = 0.5;
  // Stalled workers keep a phase open even when there is only one core to run on.
  settings.faults[Fault::StalledWorker] = 0.2;
  RunningHeap running(settings, eager_policies());
  count_visits_until(running.heap, 2, 500, 4,
                     [&, at = point] { return running.records.degenerated_at(at) >= 3; });
}

INSTANTIATE_TEST_SUITE_P(
    EveryPoint, Degeneration,
    testing::Values(std::pair(Fault::AllocationIdle, DegenerationPoint::OutsideCycle),
                    std::pair(Fault::AllocationRoots, DegenerationPoint::Roots),
                    std::pair(Fault::AllocationMark, DegenerationPoint::Mark),
                    std::pair(Fault::YoungCopy, DegenerationPoint::Evacuation),
                    std::pair(Fault::AllocationUpdateRefs, DegenerationPoint::UpdateRefs)),
    [](const auto& instance) { return std::to_string(instance.index); });

class Exhaustion : public testing::TestWithParam<std::tuple<Preset, Mode>> {
 protected:
  Mode mode = std::get<Mode>(GetParam());
  RunningHeap running{small_verified_heap(mode),
                      preset_settings(std::get<Preset>(GetParam()), mode)};
  Mutator mutator{running.heap, "test"};
};

TEST_P(Exhaustion, ComesOnlyWhenTheWholeHeapIsFullAndIsSurvived) {
  struct Link : Record<1> {
    explicit Link(Ptr<Link> rest) : next(rest) {}
    Field<Link> next;
    std::array<std::uint64_t, 30> payload{};
  };
  Rooted<Link> hoard(mutator);
  Bytes hoarded;
  EXPECT_THROW(for (;; hoarded += Bytes(sizeof(Link))) hoard = mutator.make<Link>(hoard),
               OutOfMemory);
  EXPECT_GT(hoarded / 8_MiB, 0.9);
  EXPECT_GT(running.records.full(), 0);
  hoard = nullptr;
  const Rooted list(mutator, make_list(mutator, 100'000));
  EXPECT_TRUE(is_list(mutator, list, 100'000));
}

TEST_P(Exhaustion, AnArrayOfMostOfTheHeapFits) {
  const Rooted list(mutator, make_list(mutator, 10'000));
  const Rooted array(mutator, mutator.make_array<char>((6_MiB).count()));
  for (int round = 0; round < 20; ++round) make_list(mutator, 5000);
  EXPECT_TRUE(is_list(mutator, list, 10'000));
  const Parked parked(mutator);
  EXPECT_EQ(running.heap.measure_live(), 6_MiB + kWordSize + list_size(10'000));
}

INSTANTIATE_TEST_SUITE_P(EveryPreset, Exhaustion,
                         testing::Combine(testing::ValuesIn(all_of<Preset>()),
                                          testing::Values(Mode::Generational, Mode::Single)),
                         [](const auto& instance) {
                           return std::string(name_of(std::get<Preset>(instance.param))) + "_" +
                                  std::string(name_of(std::get<Mode>(instance.param)));
                         });

TEST(RunningHeap, ModeNoneRunsOutWithoutCollecting) {
  RunningHeap running(small_verified_heap(Mode::None), preset_settings(Preset::Tuned, Mode::None));
  Mutator mutator(running.heap, "test");
  EXPECT_THROW(make_list(mutator, 1'000'000), OutOfMemory);
  EXPECT_GT(mutator.allocated() / 8_MiB, 0.99);
  EXPECT_EQ(running.records.full(), 0);
}

}  // namespace
}  // namespace evaclab::test
