#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/model/plan.hpp"
#include "harness/model/run_result.hpp"
#include "harness/model/settings.hpp"

namespace evaclab {

struct SearchPlan : Plan {
  Sought find = Sought::Rate;
  std::vector<Limit> limits;
};

/// All trials of one rate or heap.
struct CurvePoint {
  double value = 0;
  std::size_t trials = 0;
  std::size_t passed = 0;
  bool holds = false;
  /// Why the first trial that failed did; empty if none did.
  std::string failure;
  /// Medians.
  Metrics metrics;
};

struct TrialMark {
  double value = 0;
  bool holds = false;
  std::uint64_t seed = 0;
};

struct ScoredRate {
  Duration p99{};
  Nullable<double> rate;
};

struct Score {
  /// The geometric mean of the rates, if all were found.
  Nullable<double> value;
  std::vector<ScoredRate> rates;
};

struct Answer {
  Nullable<double> found;
  /// Whether a harder value failed, as opposed to the range having ended.
  bool bounded = false;
  std::optional<Score> score;
  std::vector<CurvePoint> curve;
  std::vector<TrialMark> trials;
};

struct Search : SearchPlan, Finding {
  /// For each arm.
  std::vector<Answer> answers;
  std::vector<RunResult> trials;
};

}  // namespace evaclab
