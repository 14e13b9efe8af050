#pragma once

#include <span>
#include <vector>

#include "heap/contract/plans.hpp"
#include "policies/settings.hpp"

namespace evaclab {

using RegionList = std::vector<RegionSnapshot>;

Bytes live_in(std::span<const RegionSnapshot> regions);

/// What freeing a region gains. Its unused tail counts, because only empty regions are reused.
inline Bytes reclaimable(const RegionSnapshot& region, RegionSize size) {
  return size.bytes().minus_or_zero(region.live);
}

/// Emptiest first; equals keep their order.
void sort_by_live(RegionList& regions);

/// The old regions with enough garbage to be evacuated, emptiest first.
RegionList sparse_old_regions(std::span<const RegionSnapshot> regions, RegionSize size,
                              const PolicySettings& settings);

/// What a cycle would do with each region if space were no object.
struct Candidates {
  /// To evacuate, emptiest first, by the account that pays. An aged region is under promotion
  /// alone, so it is collected only if old has room for it.
  EnumMap<Account, RegionList> by_account;
  /// To relabel as old.
  RegionList in_place;
  RegionList humongous;
  /// Evacuation would add so little to what dead regions have freed that it is left for later.
  bool shortcut = false;
};

bool is_aged(const RegionSnapshot& region, Age threshold);

Candidates find_candidates(const EvacuationSnapshot& snapshot, const PolicySettings& settings);

}  // namespace evaclab
