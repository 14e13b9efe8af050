#include "harness/soak/drift.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "harness/metrics/catalogue.hpp"
#include "harness/statistics/trend.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/strings.hpp"
#include "harness/text/values.hpp"

namespace evaclab {
namespace {

struct WatchedSeries {
  std::string name;
  std::string title;
  Unit unit;
  DriftTolerance tolerance;
  /// Pauses are of several kinds, so a stretch needs many for its floor to mean anything.
  std::size_t fewest_samples = 0;
};

const std::vector<WatchedSeries>& watched_series() {
  static const std::vector<WatchedSeries> series = {
      {"live", "The live size", Unit::Size, {.share = 0.05, .amount = (256_KiB).as_double()}},
      {"native", "Native memory", Unit::Size, {.share = 0.1, .amount = (2_MiB).as_double()}},
      {"pause", "The mean pause", Unit::Seconds, {.share = 1, .amount = 1e-3}, 48},
  };
  return series;
}

}  // namespace

Json drift_of(const Json& result) {
  Json entries = Json::array();
  const Json all = result.value("series", Json::object());
  for (const WatchedSeries& watched : watched_series()) {
    std::vector<TrendPoint> samples;
    for (const Json& point : all.value(watched.name, Json::array())) {
      samples.push_back({point.at(0), point.at(1)});
    }
    // The last sample of native memory is taken after the workload's threads have freed theirs.
    if (watched.name == "native" && !samples.empty()) samples.pop_back();
    const std::vector<TrendPoint> floors = floors_of(samples);
    if (floors.empty() || samples.size() < watched.fewest_samples) continue;
    Json points = Json::array();
    for (const TrendPoint& floor : floors) points.push_back({floor.seconds, floor.value});
    entries.push_back({{"series", watched.name},
                       {"drifts", drifts(floors, watched.tolerance)},
                       {"first", floors.front().value},
                       {"last", floors.back().value},
                       {"points", points}});
  }
  return entries;
}

std::string drift_message(const Json& drift) {
  std::vector<std::string> sentences;
  for (const Json& entry : drift) {
    if (entry["drifts"] == false) continue;
    const auto& watched =
        item_named(watched_series(), "series", entry["series"].get<std::string>());
    const Json& points = entry["points"];
    sentences.push_back(fmt::format(
        "{} rose steadily from {} to {} in {}.", watched.title,
        format_value(watched.unit, entry["first"]), format_value(watched.unit, entry["last"]),
        format_seconds(points.back()[0].get<double>() - points.front()[0].get<double>())));
  }
  return joined(sentences, " ");
}

}  // namespace evaclab
