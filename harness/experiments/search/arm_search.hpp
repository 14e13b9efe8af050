#pragma once

#include <map>
#include <optional>
#include <vector>

#include "harness/config/config.hpp"
#include "harness/model/search.hpp"
#include "harness/statistics/edge_search.hpp"

namespace evaclab {

/// The search of one arm: for the user's limits, and for those of a score. They share trials.
class ArmSearch {
 public:
  explicit ArmSearch(Config config);

  /// The next trial that has no result yet; absent once all is decided.
  std::optional<EdgeSearch::Trial> next();
  /// Absent if no run can be made at that value, such as in a heap of too few regions.
  std::optional<Config> config_of(EdgeSearch::Trial trial) const;
  /// Takes the result of the trial that `next` gave; none if no run could be made.
  void record(EdgeSearch::Trial trial, std::optional<RunResult> result);

  Answer answer() const;
  /// By rising value.
  std::vector<RunResult> trials() const;

 private:
  using Results = std::vector<std::optional<RunResult>>;
  struct Goal {
    std::vector<Limit> limits;
    EdgeSearch search;
  };

  bool sustained_its_rate(const RunResult& result) const;
  /// Why the result misses the limits; empty if it does not.
  std::string shortfall(const std::optional<RunResult>& result,
                        const std::vector<Limit>& limits) const;
  CurvePoint curve_point(double value, const Results& results) const;
  Score score() const;

  Config config_;
  /// The user's comes first.
  std::vector<Goal> goals_;
  /// By value, then by repeat.
  std::map<double, Results> results_;
};

}  // namespace evaclab
