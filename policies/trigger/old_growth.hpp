#pragma once

#include "policies/settings.hpp"
#include "policies/trigger/rule.hpp"

namespace evaclab {

/// Shenandoah's rules for old's sake: when to mark it, and when to hurry young cycles so that
/// promotions and mixed evacuations get done.
class OldGrowthTrigger final : public TriggerPolicy {
 public:
  explicit OldGrowthTrigger(const PolicySettings& settings) : settings_(settings) {}

  void observe(const CycleRecord& cycle) override;
  Verdict decide(const TriggerSnapshot& snapshot) const override;

 private:
  Verdict grown(const HeapSnapshot& heap) const;
  Verdict out_of_room(const TriggerSnapshot& snapshot) const;
  Verdict backlog(const TriggerSnapshot& snapshot) const;

  PolicySettings settings_;
  /// At the latest marking of old.
  std::optional<Bytes> live_;
  Percent growth_{50};
  /// Since that marking.
  Bytes promoted_;
  unsigned young_cycles_ = 0;
  /// Whether the latest cycle got any of old's work done.
  bool helped_old_ = true;
};

}  // namespace evaclab
