#pragma once

#include <string>
#include <vector>

#include "heap/base/parameters.hpp"

namespace evaclab::churn {

/// Levels over time, one for each `profile-step`. The last one holds for ever.
class Profile {
 public:
  /// Throws `BadParameters` unless the parameter is numbers in this range.
  Profile(const Parameters& parameters, const std::string& name, double least, double most);

  /// Whether it is other than one throughout.
  bool varies() const { return levels_ != std::vector{1.0}; }
  /// The level moves evenly from each to the next.
  double level_at(Duration time) const;
  /// When as much work has become due as `steady` would bring at level one, if each level is the
  /// rate of a whole step.
  Duration when(Duration steady) const;

 private:
  Duration step_;
  std::vector<double> levels_;
  /// The sum of the levels before each.
  std::vector<double> work_before_;
};

}  // namespace evaclab::churn
