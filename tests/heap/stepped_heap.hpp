#pragma once

#include <memory>
#include <optional>

#include "heap/api/heap.hpp"
#include "heap/api/mutator.hpp"
#include "heap/cycle/evacuating_cycle.hpp"
#include "heap/cycle/full_cycle.hpp"
#include "policies/registry.hpp"

namespace evaclab::test {

struct Node : Record<2> {
  explicit Node(std::uint64_t number, Ptr<Node> first = nullptr) : left(first), value(number) {}

  Field<Node> left;
  Field<Node> right;
  std::uint64_t value;
};

inline HeapSettings small_verified_heap(Mode mode = Mode::Generational) {
  return {.size = 8_MiB, .region_size = RegionSize(32_KiB), .mode = mode, .verify = true};
}

/// Evacuates every region that has garbage, and promotes at the given age.
inline PolicySettings eager_policies(Age tenuring_age = kNeverTenure,
                                     Mode mode = Mode::Generational) {
  PolicySettings settings = preset_settings(Preset::Genshen, mode);
  settings.heuristic = Heuristic::Aggressive;
  settings.min_tenuring_age = settings.max_tenuring_age = tenuring_age;
  return settings;
}

/// A heap with no controller and one mutator, on whose thread the caller steps cycles by hand.
class SteppedHeap {
 public:
  explicit SteppedHeap(const HeapSettings& settings = small_verified_heap(),
                       const PolicySettings& policies = eager_policies())
      : SteppedHeap(suited_to(policies, settings),
                    make_policies(policies, suited_to(policies, settings))) {}
  SteppedHeap(const HeapSettings& settings, Policies policies)
      : heap(std::make_unique<Collector>(settings, std::move(policies), sink_)),
        collector(heap.collector()),
        mutator(heap, "test") {}

  EvacuatingCycle start(CycleKind kind) { return {collector, Trigger{.kind = kind}}; }

  /// Runs the current phase.
  void step(Cycle& cycle) {
    if (!is_pause(cycle.phase())) collector.crew.finish(cycle.work());
    cycle.advance();
  }
  /// Stops before `phase`, or at the end if the cycle skips it.
  void run_until(Cycle& cycle, Phase phase) {
    while (!cycle.done() && cycle.phase() != phase) step(cycle);
  }
  CycleRecord finish(Cycle& cycle) {
    while (!cycle.done()) step(cycle);
    collector.conclude(cycle.record);
    return cycle.record;
  }

  CycleRecord collect(CycleKind kind = CycleKind::Young) {
    EvacuatingCycle cycle = start(kind);
    return finish(cycle);
  }
  CycleRecord compact(std::span<const Words> waiting = {}) {
    FullCycle cycle(collector, Trigger{.kind = CycleKind::Full}, waiting);
    return finish(cycle);
  }

  template <Handle H>
  Ref ref_of(const H& object) const {
    return compress(object.operator->());
  }
  template <Handle H>
  Region& region_of(const H& object) {
    return collector.space.regions[collector.space.regions.map().region_of(ref_of(object))];
  }

 private:
  EventSink sink_;

 public:
  Heap heap;
  Collector& collector;
  Mutator mutator;
};

}  // namespace evaclab::test
