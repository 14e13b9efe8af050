#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "harness/config/config.hpp"
#include "harness/config/scenarios.hpp"

namespace evaclab {

/// Makes a soak's cases from one scenario, or from the command line alone.
class CaseSource {
 public:
  /// `share` is this source's part of the soak's time. Throws `UsageError`.
  CaseSource(Scenario scenario, Duration share);

  /// The next case, which the soak's seed and the number of cases before it decide. Absent if it
  /// would not fit in the time left; the first always does.
  std::optional<Config> next(Duration left);

  /// The options that steer the soak are the same in all cases.
  const Config& sample() const { return sample_; }
  std::string name_of_case(const Config& config) const;

 private:
  Config make_case(std::uint64_t number, Duration left) const;

  Scenario scenario_;
  Duration share_;
  std::uint64_t made_ = 0;
  Config sample_;
};

}  // namespace evaclab
