#pragma once

#include "heap/contract/policies.hpp"
#include "policies/measures.hpp"
#include "policies/settings.hpp"

namespace evaclab {

/// Places the boundary between the generations, and holds space back for the next evacuation.
class GenerationSizer final : public SizingPolicy {
 public:
  GenerationSizer(const PolicySettings& settings, Mode mode) : settings_(settings), mode_(mode) {}

  void observe(const CycleRecord& cycle) override;
  SizingPlan plan(const SizingSnapshot& snapshot) const override;
  RegionCount tenured_by_compaction(const CompactionSnapshot& snapshot) const override;

 private:
  RegionCount old_capacity(const SizingSnapshot& snapshot) const;
  RegionCount room_for_old_work(const SizingSnapshot& snapshot) const;
  Bytes reserve_for_demand(const SizingSnapshot& snapshot, Bytes young_free) const;

  PolicySettings settings_;
  Mode mode_;
  /// Present after a full cycle: the request that young must now be able to meet.
  std::optional<Bytes> last_resort_;
  Bytes young_live_;
  /// What the latest cycle promoted by copying, or tried to.
  Bytes promotion_demand_;
  /// Young bytes worth copying for each byte allocated.
  DecayedAverage copy_ratio_;
  Bytes allocated_;
  /// By the latest cycle that marked the generation.
  EnumMap<Generation, Bytes> garbage_left_;
};

}  // namespace evaclab
