#pragma once

#include <string>
#include <string_view>

#include "harness/model/metrics.hpp"

namespace evaclab {

/// A bound on a metric, such as `pause.max<10ms`.
struct Limit {
  enum class Relation { AtMost, AtLeast, Equal, Below, Above };

  /// Throws `UsageError`.
  static Limit parse(std::string_view text);

  bool holds(double value) const;
  /// It does not hold without a `Metrics::judged` value.
  bool holds(const Metrics& metrics) const;

  std::string text;
  Metric metric;
  Relation relation = Relation::AtMost;
  /// In seconds or bytes.
  double bound = 0;
};

}  // namespace evaclab
