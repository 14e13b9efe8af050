#pragma once

#include "heap/contract/policies.hpp"
#include "policies/settings.hpp"

namespace evaclab {

/// Decides at final mark what is promoted in place, what is evacuated, and who pays.
class EvacuationPlanner final : public EvacuationPolicy {
 public:
  EvacuationPlanner(const PolicySettings& settings, CensusPoint census);

  EvacuationPlan plan(const EvacuationSnapshot& snapshot) const override;
  std::vector<RegionSnapshot> mixed_candidates(std::span<const RegionSnapshot> old_regions,
                                               RegionSize region_size) const override;

 private:
  PolicySettings settings_;
  CensusPoint census_;
};

}  // namespace evaclab
