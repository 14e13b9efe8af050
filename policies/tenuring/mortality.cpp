#include "policies/tenuring/mortality.hpp"

#include <algorithm>

namespace evaclab {

Age MortalityTenuring::initial_threshold() const {
  const bool fixed = settings_.min_tenuring_age == settings_.max_tenuring_age;
  return fixed ? settings_.min_tenuring_age : std::min(settings_.max_tenuring_age, kOldestAge);
}

Age MortalityTenuring::threshold(const TenuringSnapshot& snapshot) const {
  const Age youngest = settings_.min_tenuring_age;
  if (youngest == settings_.max_tenuring_age) return youngest;

  const bool jdk26 = settings_.tenuring == TenuringRule::MortalityJdk26;
  const Age limit = std::min(settings_.max_tenuring_age, kOldestAge);
  const Age in_sight = snapshot.previous_threshold + Age(jdk26 ? 0 : 1);
  const Age oldest = settings_.census_ignore_older ? std::min(limit, in_sight) : limit;
  for (Age age = oldest; age >= youngest; age -= Age(1)) {
    if (is_dying(snapshot, age)) return std::min(age + Age(1), jdk26 ? limit : oldest);
  }
  return youngest;
}

bool MortalityTenuring::is_dying(const TenuringSnapshot& snapshot, Age age) const {
  const Words before = snapshot.previous[age - Age(1)];
  return before > kNegligibleCohort &&
         1 - snapshot.current[age] / before > settings_.tenuring_mortality;
}

}  // namespace evaclab
