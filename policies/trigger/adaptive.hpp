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
  explicit AdaptiveTrigger(Percent min_free) : min_free_(min_free) {}

  void sample(const TriggerSnapshot& snapshot) override { rate_.sample(snapshot); }
  void observe(const CycleRecord& cycle) override;
  Verdict decide(const TriggerSnapshot& snapshot) const override;

 private:
  void learn_from_success(const CycleRecord& cycle);
  void adjust(double margin, double spike_threshold, double penalty);

  Percent min_free_;
  AllocationRate rate_;
  /// When the latest cycle began.
  Bytes allocated_at_start_;
  unsigned concurrent_cycles_ = 0;
  /// In seconds.
  DecayedAverage cycle_time_;
  SampleWindow free_at_end_{10};
  /// Both in standard deviations.
  double margin_ = 1.8;
  double spike_threshold_ = 1.8;
  Percent penalty_;
};

}  // namespace evaclab
