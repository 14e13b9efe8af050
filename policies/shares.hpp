#pragma once

#include <algorithm>

#include "heap/contract/snapshots.hpp"
#include "policies/idleness.hpp"
#include "policies/measures.hpp"
#include "policies/tunable.hpp"

// How the settings divide a heap. Sizing, planning and triggers must agree on these.

namespace evaclab {

/// One to allocate in, one to copy into, and one for what survives.
inline constexpr RegionCount kSmallestYoung{3};
inline constexpr Tunable<RegionCount> kCompactionFloor{
    "compaction-floor",
    RegionCount(8),
    RegionCount(1),
    RegionCount(64),
    "Regions of old that promotions leave free, so that it can always be compacted; at most an "
    "eighth of old.",
    idle::without_generations};
/// A small old generation cannot spare more than one part in this many for that.
inline constexpr unsigned kFloorsInOld = 8;

/// Old's capacity under fixed sizing, and the most that it is given under adaptive sizing.
inline RegionCount old_share(const PolicySettings& settings, const HeapSnapshot& heap) {
  const RegionCount total = total_regions(heap);
  return total.minus_or_zero(std::max(settings.young.of(total), kSmallestYoung));
}

/// What promotions must leave free in a fixed old generation, so that it can always be compacted.
inline RegionCount compaction_floor(const PolicySettings& settings, const HeapSnapshot& heap) {
  if (settings.sizes_adaptively()) return {};
  return std::clamp(old_share(settings, heap) / kFloorsInOld, RegionCount(1),
                    kCompactionFloor.in(settings));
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
