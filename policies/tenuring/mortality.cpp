#include <algorithm>

#include "policies/built_in.hpp"
#include "policies/idleness.hpp"
#include "policies/tunable.hpp"

namespace evaclab {
namespace {

constexpr Tunable<Bytes> kNegligibleCohort{
    "negligible-cohort",
    32_KiB,
    Bytes(0),
    1_GiB,
    "A cohort of this size or less says nothing about mortality.",
    idle::with_fixed_age};

/// Tenures from just above the oldest age at which objects still die: PR 359's rule, or JDK 26's,
/// which does not mistake a promoted cohort for a dead one.
class MortalityTenuring final : public TenuringPolicy {
 public:
  explicit MortalityTenuring(const PolicyContext& context) : settings_(context.settings) {}

  Age initial_threshold() const override {
    return settings_.has_fixed_age() ? settings_.min_tenuring_age : limit();
  }

  Age threshold(const TenuringSnapshot& snapshot) const override {
    const Age youngest = settings_.min_tenuring_age;
    if (settings_.has_fixed_age()) return youngest;

    const bool as_published = settings_.tenuring == built_in::kMortalityTenuring;
    const Age in_sight = snapshot.previous_threshold + Age(as_published ? 1 : 0);
    const Age oldest = settings_.census_ignore_older ? std::min(limit(), in_sight) : limit();
    const Age later_limit = settings_.tenuring == built_in::kJdk25 ? kNeverTenure : limit();
    for (Age age = oldest; age >= youngest; age -= Age(1)) {
      if (is_dying(snapshot, age))
        return std::min(age + Age(1), as_published ? oldest : later_limit);
    }
    return youngest;
  }

 private:
  Age limit() const { return std::min(settings_.max_tenuring_age, kOldestAge); }

  bool is_dying(const TenuringSnapshot& snapshot, Age age) const {
    const Words before = snapshot.previous[age - Age(1)];
    return to_bytes(before) > kNegligibleCohort.in(settings_) &&
           1 - snapshot.current[age] / before > settings_.tenuring_mortality;
  }

  PolicySettings settings_;
};

}  // namespace

void add_mortality_tenuring(PolicyRegistry& registry) {
  registry.add<MortalityTenuring>(
      {built_in::kMortalityTenuring,
       "One above the oldest age at which objects still die, as in PR 359.",
       declare({}, kNegligibleCohort)});
  registry.add<MortalityTenuring>({built_in::kJdk26Tenuring,
                                   "The same, but a promoted cohort does not count as dead.",
                                   declare({}, kNegligibleCohort)});
  registry.add<MortalityTenuring>({built_in::kJdk25,
                                   "As mortality-jdk26, but it may answer one above the maximum.",
                                   declare({}, kNegligibleCohort)});
}

}  // namespace evaclab
