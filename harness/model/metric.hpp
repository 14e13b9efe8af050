#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/statistics/effect.hpp"
#include "harness/statistics/histogram.hpp"
#include "heap/base/enums.hpp"

namespace evaclab {

enum class Unit { Seconds, Size, Count, PerSecond, BytesPerSecond, Share, Cycles };
constexpr auto names_of(Unit /*tag*/) {
  return enum_names("seconds", "bytes", "count", "per second", "bytes per second", "share",
                    "cycles");
}

/// Rounded for people, with its unit.
std::string format_value(Unit unit, double value);

enum class Sampled { Requests, Pauses };

struct Percentile {
  Sampled of = Sampled::Requests;
  double percent = 0;
};

/// Whether a comparison's table has a row for a metric that does not decide its verdict.
enum class Tabled { Never, UnlessZero, Always };

/// That table shows what the collector did, then what requests saw, then the totals.
enum class TablePart { Collector, Latency, Totals };

struct MetricTraits;
struct MetricFacts;

/// An entry of the catalogue in metrics.hpp. Metrics sort in the order of their declarations.
class Metric {
 public:
  static Metric declare(std::string_view name, Unit unit, Better better, std::string_view meaning,
                        const MetricTraits& traits);
  static std::vector<Metric> all();
  /// Throws `UsageError` with the nearest name.
  static Metric named(std::string_view name);

  const MetricFacts* operator->() const;
  std::string name() const;
  /// Rounded for people, with its unit; a dash if there is no value.
  std::string format(std::optional<double> value) const;
  auto operator<=>(const Metric&) const = default;

 private:
  std::size_t index_ = 0;
};

struct MetricTraits {
  /// How a sentence speaks of it, if not by its name.
  std::string_view title;
  Tabled tabled = Tabled::Never;
  TablePart part = TablePart::Collector;
  std::optional<Percentile> percentile;
  /// For the longest of some events, which is absent without any: the metric that adds them up.
  std::optional<Metric> longest_of;
  /// It is a little above zero even in a run that never collects, which then says nothing.
  bool needs_collection = false;
  /// Left out of simulated runs, whose every metric repeats exactly.
  bool real_only = false;
  /// Left out of scaled runs, in which it depends on the scale.
  bool full_size_only = false;
};

struct MetricFacts : MetricTraits {
  std::string_view name;
  Unit unit = Unit::Count;
  Better better = Better::Lower;
  std::string_view meaning;
};

/// Times are in seconds and sizes in bytes. What a run could not measure is absent.
struct Metrics {
  std::optional<double> operator[](Metric metric) const {
    const auto found = values.find(metric);
    return found == values.end() ? std::nullopt : std::optional(found->second);
  }
  /// What limits and statistics take: also zero for the longest of events that were counted and
  /// never happened, since those runs did best. A percentile of nothing says nothing.
  std::optional<double> judged(Metric metric) const;
  /// The same, unless it is a percentile with too few samples beyond it to be worth showing.
  std::optional<double> sound(Metric metric) const;

  void set(Metric metric, double value) { values[metric] = value; }
  void set(Metric metric, std::uint64_t count) { set(metric, static_cast<double>(count)); }
  void set(Metric metric, Bytes size) { set(metric, size.as_double()); }
  void set(Metric metric, Duration time) { set(metric, to_seconds(time)); }
  template <class T>
  void set(Metric metric, const std::optional<T>& value) {
    if (value) set(metric, *value);
  }
  /// Every percentile that the catalogue has of these samples, if there are any.
  void set_percentiles(Sampled of, const Histogram& samples);

  bool operator==(const Metrics&) const = default;

  std::map<Metric, double> values;
};

}  // namespace evaclab
