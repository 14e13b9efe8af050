#pragma once

#include "policies/old_outlook.hpp"
#include "policies/trigger/allocation_rate.hpp"
#include "policies/trigger/rule.hpp"

namespace evaclab {

/// Starts each cycle as late as its measured phases allow, and collects old when the young cycles
/// that its growth has added cost as much as marking it would.
class CostTrigger final : public TriggerPolicy {
 public:
  static std::vector<PolicyParameter> parameters(std::vector<PolicyParameter> shared);
  explicit CostTrigger(const PolicySettings& settings)
      : settings_(settings), rate_(settings), old_(settings) {}

  void sample(const TriggerSnapshot& snapshot) override;
  void observe(const CycleRecord& cycle) override;
  Verdict decide(const TriggerSnapshot& snapshot) const override;

 private:
  Verdict collect_old(const TriggerSnapshot& snapshot) const;
  /// What mutators would allocate in that time, with a margin.
  Bytes allocation_in(double seconds) const;
  Bytes runway(const HeapSnapshot& heap) const;

  PolicySettings settings_;
  AllocationRate rate_;
  /// A single request can use up a runway that the rate says is long enough.
  Bytes largest_refused_;
  /// Wall seconds of the cycles that free memory.
  DecayedAverage cycle_time_;
  OldOutlook old_;
  /// What mutators were given after the latest cycle.
  std::optional<Bytes> mutator_space_;
};

}  // namespace evaclab
