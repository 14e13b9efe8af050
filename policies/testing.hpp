#pragma once

#include <cstdint>

#include "heap/contract/guards.hpp"
#include "policies/registry.hpp"

// For unit tests of policies: snapshots of imaginary heaps, measured in regions.

namespace evaclab::imaginary {

inline constexpr RegionSize kRegion{1_MiB};

constexpr Bytes regions(double count) { return kRegion.bytes().scaled(count); }

inline GenerationSnapshot generation(std::uint64_t capacity, std::uint64_t in_use) {
  const RegionCount free = RegionCount(capacity).minus_or_zero(RegionCount(in_use));
  return {.capacity = RegionCount(capacity),
          .regions = RegionCount(in_use),
          .free_regions = free,
          .used = kRegion * RegionCount(in_use),
          .available = kRegion * free};
}

inline HeapSnapshot heap_of(GenerationSnapshot young, GenerationSnapshot old) {
  return {.region_size = kRegion, .young = young, .old = old, .mutator_available = young.available};
}

/// As a heap has them: an answer that breaks the contract throws `PolicyFault`.
inline Policies policies_with(const PolicySettings& settings, Mode mode = Mode::Generational,
                              const PolicyRegistry& registry = built_in_policies()) {
  const HeapSettings heap = suited_to(settings, {.region_size = kRegion, .mode = mode});
  return guard(make_policies(settings, heap, registry), heap);
}

/// A heap at final mark, whose tenuring threshold is `kAged`.
struct MarkedHeap {
  static constexpr Age kAged{3};

  /// A full region of which that share is live. An old one is a mixed candidate.
  RegionId add(double live, Age age = Age(), Generation generation = Generation::Young) {
    const auto id = static_cast<RegionId>(marked.size() + candidates.size());
    (generation == Generation::Young ? marked : candidates)
        .push_back({id, generation, kRegion.bytes(), regions(live), age});
    return id;
  }
  void add_many(int count, double live, Age age = Age(), Generation where = Generation::Young) {
    for (int i = 0; i < count; ++i) add(live, age, where);
  }

  EvacuationSnapshot snapshot() const {
    return {.heap = heap,
            .immediate_garbage = immediate_garbage,
            .regions = marked,
            .mixed_candidates = candidates,
            .tenuring_threshold = kAged};
  }
  EvacuationPlan plan(const PolicyRegistry& registry = built_in_policies()) const {
    const Policies policies = policies_with(settings, Mode::Generational, registry);
    return policies.budgeting->plan(snapshot(), policies.collection_set->choose(snapshot()));
  }

  PolicySettings settings;
  HeapSnapshot heap = heap_of(generation(200, 150), generation(400, 300));
  Bytes immediate_garbage;
  RegionList marked;
  RegionList candidates;
};

}  // namespace evaclab::imaginary
