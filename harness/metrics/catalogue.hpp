#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "heap/base/enums.hpp"

namespace evaclab {

enum class Unit { Seconds, Size, Count, PerSecond, BytesPerSecond, Share, Cycles };
constexpr auto names_of(Unit /*tag*/) {
  return enum_names("seconds", "bytes", "count", "per second", "bytes per second", "share",
                    "cycles");
}

enum class Better { Lower, Higher, Neither };
constexpr auto names_of(Better /*tag*/) { return enum_names("lower", "higher", "neither"); }

struct Metric {
  std::string name;
  Unit unit = Unit::Count;
  Better better = Better::Lower;
  std::string meaning;
  /// Left out of simulated runs, whose every metric repeats exactly.
  bool real_only = false;
  /// For the longest of some events, which is absent without any: the metric that counts them.
  std::string maximum_of = {};
};

/// A metric that a run could not measure is absent.
using Metrics = std::map<std::string, double, std::less<>>;

const std::vector<Metric>& metric_catalogue();
/// Throws `UsageError` with the nearest name.
const Metric& metric_named(std::string_view name);

/// What a limit is held against: the metric, or zero for the longest of events that were counted
/// and never happened, since none of them broke any bound. A percentile of nothing says nothing.
std::optional<double> value_to_judge(const Metrics& metrics, std::string_view name);

/// Rounded for people, with its unit.
std::string format_value(Unit unit, double value);

}  // namespace evaclab
