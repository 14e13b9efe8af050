#pragma once

#include <string>
#include <string_view>

#include "harness/metrics/catalogue.hpp"

namespace evaclab {

/// A bound on a metric, such as `pause.max<10ms`.
struct Limit {
  enum class Relation { AtMost, AtLeast, Equal, Below, Above };

  /// Throws `UsageError`.
  static Limit parse(std::string_view text);

  bool holds(double value) const;
  /// A limit with no `value_to_judge` does not hold.
  bool holds(const Metrics& metrics) const;

  std::string text;
  std::string metric;
  Relation relation = Relation::AtMost;
  /// In seconds or bytes.
  double bound = 0;
};

}  // namespace evaclab
