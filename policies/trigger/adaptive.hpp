#pragma once

#include "policies/settings.hpp"
#include "policies/trigger/allocation_rate.hpp"
#include "policies/trigger/rule.hpp"

namespace evaclab {

/// Fires when less than `threshold` of young is free.
Verdict low_on_space(const HeapSnapshot& heap, Percent threshold, std::string_view rule);

/// Shenandoah's adaptive trigger: starts a cycle when mutators would otherwise use up the free
/// space before it ended, with margins that widen after each failure.
class AdaptiveTrigger final : public TriggerPolicy {
 public:
  static std::vector<PolicyParameter> parameters(std::vector<PolicyParameter> shared);
  explicit AdaptiveTrigger(const PolicySettings& settings);

  void sample(const TriggerSnapshot& snapshot) override { rate_.sample(snapshot); }
  void observe(const CycleRecord& cycle) override;
  Verdict decide(const TriggerSnapshot& snapshot) const override;

 private:
  void learn_from_success(const CycleRecord& cycle);
  void adjust(double margin, double spike_threshold, double penalty);

  PolicySettings settings_;
  AllocationRate rate_;
  /// When the latest cycle began.
  Bytes allocated_at_start_;
  unsigned concurrent_cycles_ = 0;
  /// In seconds.
  DecayedAverage cycle_time_;
  SampleWindow free_at_end_;
  /// Both in standard deviations.
  double margin_;
  double spike_threshold_;
  Percent penalty_;
};

}  // namespace evaclab
