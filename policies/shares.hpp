#pragma once

#include <algorithm>

#include "heap/contract/snapshots.hpp"
#include "policies/measures.hpp"
#include "policies/settings.hpp"

// How the settings divide a heap. Sizing, planning and triggers must agree on these.

namespace evaclab {

/// Old's capacity under fixed sizing, and the most that it is given under adaptive sizing.
inline RegionCount old_share(const PolicySettings& settings, const HeapSnapshot& heap) {
  constexpr RegionCount kSmallestYoung{3};
  const RegionCount total = total_regions(heap);
  return total.minus_or_zero(std::max(settings.young.of(total), kSmallestYoung));
}

/// What promotions must leave free in a fixed old generation, so that it can always be compacted.
inline RegionCount compaction_floor(const PolicySettings& settings, const HeapSnapshot& heap) {
  if (settings.generation_sizing == GenerationSizing::Adaptive) return {};
  return std::clamp(old_share(settings, heap) / 8, RegionCount(1), RegionCount(8));
}

/// At least a region: with less, a small heap could never evacuate anything.
inline Bytes young_reserve(const PolicySettings& settings, RegionSize region, RegionCount young) {
  return std::max(settings.evac_reserve.of(region * young), region.bytes());
}

/// At least what the fullest region costs, so that no candidate waits for ever.
inline Bytes old_reserve(const PolicySettings& settings, RegionSize region, RegionCount old) {
  return std::max(settings.old_evac_reserve.of(region * old),
                  region.bytes().scaled(settings.waste(Account::Old)));
}

}  // namespace evaclab
