#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "harness/metrics/limit.hpp"
#include "harness/options/config.hpp"
#include "harness/statistics/edge_search.hpp"

namespace evaclab {

enum class Sought { Rate, Heap };
constexpr auto names_of(Sought /*tag*/) { return enum_names("rate", "heap"); }

/// The search of one arm: for the user's limits, and for those of a score. They share trials.
class ArmSearch {
 public:
  /// `baseline` sizes the workload of every trial, and must outlive this.
  ArmSearch(Config config, const Config& baseline);

  /// The next trial that has no result yet; absent once all is decided.
  std::optional<EdgeSearch::Trial> next();
  /// Absent if no run can be made at that value, such as in a heap of too few regions.
  std::optional<Config> config_of(EdgeSearch::Trial trial) const;
  /// Takes the result of the trial that `next` gave, or null if no run could be made.
  void record(EdgeSearch::Trial trial, Json result);

  /// Adds the answer, the curve and the score to an arm's entry, and the results to `trials`.
  void describe(Json& arm, Json& trials) const;

 private:
  struct Goal {
    std::vector<Limit> limits;
    EdgeSearch search;
  };

  /// Why the result misses the limits; empty if it does not.
  std::string shortfall(const Json& result, const std::vector<Limit>& limits) const;
  Json curve_point(double value, const std::vector<Json>& results) const;
  Json score() const;

  Config config_;
  const Config* baseline_;
  Sought sought_;
  /// The user's comes first.
  std::vector<Goal> goals_;
  /// By value, then by repeat.
  std::map<double, std::vector<Json>> results_;
};

}  // namespace evaclab
