// The collector's phases, while the mutator waits.

#include <benchmark/benchmark.h>

#include "mutators/built_in.hpp"
#include "tests/heap/stepped_heap.hpp"

namespace evaclab::test {
namespace {

constexpr unsigned kTreeDepth = 21;
constexpr std::int64_t kTreeNodes = (std::int64_t{2} << kTreeDepth) - 1;

/// With garbage between the nodes, so that every region is worth evacuating.
Ptr<Node> make_tree(Mutator& mutator, unsigned depth) {
  mutator.make<Node>(0U);
  if (depth == 0) return mutator.make<Node>(0U);
  const Rooted node(mutator, mutator.make<Node>(depth, make_tree(mutator, depth - 1)));
  mutator.store(node, &Node::right, make_tree(mutator, depth - 1));
  return node;
}

/// Times one phase of a cycle that marks and copies a whole tree with one worker.
void tree(benchmark::State& state, Phase phase) {
  PolicySettings policies = eager_policies(kNeverTenure, Mode::Single);
  policies.evac_reserve = Percent{30};
  SteppedHeap heap({.size = 1_GiB, .mode = Mode::Single}, policies);
  while (state.KeepRunning()) {
    state.PauseTiming();
    const Rooted root(heap.mutator, make_tree(heap.mutator, kTreeDepth));
    EvacuatingCycle cycle = heap.start(CycleKind::Global);
    heap.run_until(cycle, phase);
    state.ResumeTiming();
    heap.step(cycle);
    state.PauseTiming();
    check(heap.finish(cycle).evacuated() == Bytes(sizeof(Node)) * kTreeNodes,
          "the cycle did not copy the whole tree");
    state.ResumeTiming();
  }
  state.SetItemsProcessed(state.iterations() * kTreeNodes);
}
BENCHMARK_CAPTURE(tree, mark, Phase::Mark)->Unit(benchmark::kMillisecond)->Iterations(5);
BENCHMARK_CAPTURE(tree, copy, Phase::Evacuate)->Unit(benchmark::kMillisecond)->Iterations(5);
BENCHMARK_CAPTURE(tree, update_refs, Phase::UpdateRefs)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(5);

/// The cache workload in 1 GiB, after its ops have replaced more than half of its entries.
class ScatteredCache {
 public:
  explicit ScatteredCache(unsigned workers)
      : heap({.size = 1_GiB, .parallel_gc_threads = workers}, mostly_young()) {
    const WorkloadType cache = cache_workload();
    Parameters defaults;
    for (const Parameter& parameter : cache.parameters) {
      defaults.entries[parameter.name] = {parameter.default_value};
    }
    workload_ = cache.set_up(heap.mutator, defaults, {.seed = 1});
    const std::unique_ptr<Client> client = workload_->make_client(heap.mutator, 0);
    for (std::uint64_t op = 0; op < kOps; ++op) {
      if (op % kOpsBetweenCollections == 0) heap.compact();
      client->serve({.number = op});
    }
  }

  SteppedHeap heap;

 private:
  static constexpr std::uint64_t kOps = 500'000;
  static constexpr std::uint64_t kOpsBetweenCollections = 125'000;

  /// Nothing collects during the set-up, so all of it must fit in young.
  static PolicySettings mostly_young() {
    PolicySettings policies = preset_settings(Preset::Genshen, Mode::Generational);
    policies.young = Percent{60};
    return policies;
  }

  std::unique_ptr<Workload> workload_;
};

void mark_cache(benchmark::State& state) {
  ScatteredCache cache(1);
  EvacuatingCycle cycle = cache.heap.start(CycleKind::Global);
  cache.heap.run_until(cycle, Phase::Mark);
  while (state.KeepRunning()) cache.heap.step(cycle);
  state.SetItemsProcessed(static_cast<std::int64_t>(cache.heap.finish(cycle).marked_objects));
}
BENCHMARK(mark_cache)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(1);

void compact_cache(benchmark::State& state) {
  ScatteredCache cache(2);
  while (state.KeepRunning()) cache.heap.compact();
}
BENCHMARK(compact_cache)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(1);

}  // namespace
}  // namespace evaclab::test
