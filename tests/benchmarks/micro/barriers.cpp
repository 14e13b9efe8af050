// The mutator's inline paths.

#include <benchmark/benchmark.h>

#include "tests/heap/stepped_heap.hpp"

namespace evaclab::test {
namespace {

constexpr std::size_t kSlots = 1024;

/// Times `access` on each slot of an array of young nodes, with a cycle stopped before `phase`.
template <class Access>
void time_accesses(benchmark::State& state, Generation holder, Phase phase, Access access) {
  SteppedHeap heap({.size = 64_MiB}, eager_policies(Age(1)));
  Mutator& mutator = heap.mutator;
  const Rooted array(mutator, mutator.make_refs<Node>(kSlots));
  while (holder == Generation::Old && !mutator.regions.flags(heap.ref_of(array)).old) {
    heap.compact();
  }
  for (std::size_t i = 0; i < kSlots; ++i) mutator.store(array, i, mutator.make<Node>(i));
  const Rooted node(mutator, mutator.load(array, 0));

  EvacuatingCycle cycle = heap.start(CycleKind::Young);
  heap.run_until(cycle, phase);
  // A log of objects that are still unmarked would grow with every store.
  if (phase == Phase::Mark) heap.collector.crew.finish(cycle.work());
  while (state.KeepRunningBatch(kSlots)) {
    for (std::size_t i = 0; i < kSlots; ++i) access(mutator, array, i, node);
  }
  heap.finish(cycle);
}

void load(benchmark::State& state, Phase phase) {
  time_accesses(state, Generation::Young, phase,
                [](Mutator& mutator, Ptr<RefArray<Node>> array, std::size_t i, Ptr<Node>) {
                  benchmark::DoNotOptimize(mutator.load(array, i));
                });
}
BENCHMARK_CAPTURE(load, idle, Phase::Reset);
BENCHMARK_CAPTURE(load, evacuating, Phase::Evacuate);

void store(benchmark::State& state, Generation holder, Phase phase) {
  time_accesses(state, holder, phase,
                [](Mutator& mutator, Ptr<RefArray<Node>> array, std::size_t i, Ptr<Node> node) {
                  mutator.store(array, i, node);
                });
}
BENCHMARK_CAPTURE(store, idle, Generation::Young, Phase::Reset);
BENCHMARK_CAPTURE(store, marking, Generation::Young, Phase::Mark);
BENCHMARK_CAPTURE(store, old_to_young, Generation::Old, Phase::Reset);

/// TLAB refills are timed; the collections between batches are not.
template <class Make>
void allocate(benchmark::State& state, Make make) {
  constexpr std::int64_t kBatch = 1 << 20;
  SteppedHeap heap({.size = 512_MiB, .mode = Mode::Single},
                   preset_settings(Preset::Tuned, Mode::Single));
  while (state.KeepRunningBatch(kBatch)) {
    for (std::int64_t i = 0; i < kBatch; ++i) benchmark::DoNotOptimize(make(heap.mutator));
    state.PauseTiming();
    heap.collect(CycleKind::Global);
    state.ResumeTiming();
  }
}
BENCHMARK_CAPTURE(allocate, record_of_24_bytes,
                  [](Mutator& mutator) { return mutator.make<Node>(0U); });
BENCHMARK_CAPTURE(allocate, array_of_200_bytes,
                  [](Mutator& mutator) { return mutator.make_array<char>(200); });

}  // namespace
}  // namespace evaclab::test
