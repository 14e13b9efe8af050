#pragma once

#include "heap/contract/policies.hpp"
#include "policies/settings.hpp"

namespace evaclab {

/// From a failed request to a degenerated cycle, from fruitless ones to a full cycle, and from
/// futile full cycles to out of memory.
class Escalation final : public RecoveryPolicy {
 public:
  explicit Escalation(const PolicySettings& settings) : settings_(settings) {}

  void observe(const CycleRecord& cycle) override;
  Recovery on_failure(const FailureSnapshot& snapshot) const override;
  bool upgrade_to_full() const override;
  bool out_of_memory() const override;

 private:
  PolicySettings settings_;
  unsigned fruitless_degenerations_ = 0;
  unsigned futile_compactions_ = 0;
};

}  // namespace evaclab
