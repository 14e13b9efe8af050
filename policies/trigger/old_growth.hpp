#pragma once

#include <memory>

#include "policies/registry.hpp"
#include "policies/trigger/rule.hpp"

namespace evaclab {

/// Shenandoah's rules for old's sake: when to mark it, and when to hurry young cycles so that
/// promotions and mixed evacuations get done.
class OldGrowthTrigger final : public TriggerPolicy {
 public:
  static std::vector<PolicyParameter> parameters(std::vector<PolicyParameter> shared);
  /// Marking old starts with a young cycle, so it can stand in for one that `young` asks for.
  OldGrowthTrigger(const PolicySettings& settings, std::unique_ptr<TriggerPolicy> young);

  void sample(const TriggerSnapshot& snapshot) override { young_->sample(snapshot); }
  void observe(const CycleRecord& cycle) override;
  Verdict decide(const TriggerSnapshot& snapshot) const override;

 private:
  Verdict grown(const HeapSnapshot& heap) const;
  Verdict out_of_room(const TriggerSnapshot& snapshot) const;
  Verdict backlog(const TriggerSnapshot& snapshot) const;

  PolicySettings settings_;
  std::unique_ptr<TriggerPolicy> young_;
  /// When the latest cycle ended.
  Bytes allocated_;
  /// At the latest marking of old.
  std::optional<Bytes> live_;
  Percent growth_;
  /// Since that marking.
  Bytes promoted_;
  unsigned young_cycles_ = 0;
  /// Whether the latest cycle got any of old's work done.
  bool helped_old_ = true;
};

}  // namespace evaclab
