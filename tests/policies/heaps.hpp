#pragma once

#include <cstdint>
#include <ostream>
#include <vector>

#include "heap/contract/policies.hpp"
#include "policies/settings.hpp"

// Snapshots of imaginary heaps, measured in regions.

namespace evaclab {

template <class Unit>
void PrintTo(Quantity<Unit> quantity, std::ostream* out) {
  *out << quantity.count();
}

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

inline PolicySettings settings_of(Preset preset) {
  return preset_settings(preset, Mode::Generational);
}

inline Policies policies_with(const PolicySettings& settings, Mode mode = Mode::Generational) {
  return make_policies(settings, {.region_size = kRegion, .mode = mode});
}

/// A heap at final mark, whose tenuring threshold is `kAged`.
struct MarkedHeap {
  static constexpr Age kAged{3};

  RegionId add(double live, Age age = Age(), Generation generation = Generation::Young) {
    const auto id = static_cast<RegionId>(marked.size() + candidates.size());
    (generation == Generation::Young ? marked : candidates)
        .push_back({id, generation, kRegion.bytes(), regions(live), age});
    return id;
  }
  void add_many(int count, double live, Age age = Age(), Generation where = Generation::Young) {
    for (int i = 0; i < count; ++i) add(live, age, where);
  }

  EvacuationPlan plan() const {
    return policies_with(settings).evacuation->plan({.heap = heap,
                                                     .immediate_garbage = immediate_garbage,
                                                     .regions = marked,
                                                     .mixed_candidates = candidates,
                                                     .tenuring_threshold = kAged});
  }

  PolicySettings settings;
  HeapSnapshot heap = heap_of(generation(200, 150), generation(400, 300));
  Bytes immediate_garbage;
  std::vector<RegionSnapshot> marked;
  std::vector<RegionSnapshot> candidates;
};

}  // namespace evaclab
