#pragma once

#include "heap/contract/policies.hpp"
#include "policies/settings.hpp"

namespace evaclab {

/// Tenures from just above the oldest age at which objects still die: PR 359's rule, or JDK 26's,
/// which does not mistake a promoted cohort for a dead one.
class MortalityTenuring final : public TenuringPolicy {
 public:
  explicit MortalityTenuring(const PolicySettings& settings) : settings_(settings) {}

  Age initial_threshold() const override;
  Age threshold(const TenuringSnapshot& snapshot) const override;

 private:
  bool is_dying(const TenuringSnapshot& snapshot, Age age) const;

  PolicySettings settings_;
};

/// A cohort of this size or less says nothing about mortality.
inline constexpr Words kNegligibleCohort{4096};

}  // namespace evaclab
