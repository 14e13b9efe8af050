#pragma once

#include <map>
#include <optional>
#include <vector>

#include "harness/model/plan.hpp"
#include "harness/model/run_result.hpp"
#include "harness/statistics/effect.hpp"
#include "harness/statistics/metric_choice.hpp"

namespace evaclab {

struct ComparisonPlan : Plan {
  /// It decides the verdict.
  Metric metric;
  /// If nobody chose that: the first of these with enough events does.
  std::vector<Metric> metric_candidates;
  /// Set if `metric` was chosen afterwards, in place of this one.
  std::optional<Metric> planned_metric;
  /// A share of the baseline.
  double margin = 0;
};

struct Summary {
  std::size_t runs = 0;
  double mean = 0;
  Estimate median;
  /// For a count: the share of runs in which it was not zero.
  std::optional<double> share;
};

/// The pairs of runs with an event in the baseline's run, in the arm's, and in either.
struct Eventful {
  std::size_t baseline = 0;
  std::size_t arm = 0;
  std::size_t either = 0;
};

/// An arm against the baseline, in one metric.
struct Contrast {
  bool has_few_events() const { return eventful.either < std::min(pairs, fewest_useful_pairs(1)); }
  bool is_too_rare() const { return verdict == Verdict::Inconclusive && has_few_events(); }

  /// Without pairs, `effect` says nothing.
  std::size_t pairs = 0;
  Eventful eventful;
  Effect effect;
  Verdict verdict = Verdict::Inconclusive;
  bool decided_by_failed_runs = false;
};

struct JudgedArm {
  std::map<Outcome, unsigned> outcomes;
  std::map<Metric, Summary> summary;
  /// None for the baseline. The primary metric's is there even without pairs.
  std::map<Metric, Contrast> contrasts;
};

struct MissingRun {
  std::string arm;
  std::uint64_t seed = 0;
};

struct PassedOver : Events {
  Metric metric;
};

using RunsBySeed = std::map<std::uint64_t, RunResult>;

struct Comparison : ComparisonPlan, Finding {
  const Contrast& primary(std::size_t arm) const { return judged[arm].contrasts.at(metric); }

  /// For each arm, those that have finished.
  std::vector<RunsBySeed> runs;

  // The rest follows from the plan and the runs, and is worked out anew when they are read.
  std::vector<JudgedArm> judged;
  std::vector<MissingRun> missing;
  /// The candidates before `metric`.
  std::vector<PassedOver> passed_over;
  /// The metrics that tables have a row for, the primary one first.
  std::vector<Metric> shown;
  /// Whether an option is varied that only matters when copies strain their budget.
  bool about_evacuation = false;
  /// Only for a gate: whether an arm is worse, or runs are missing.
  std::optional<bool> regression;
};

}  // namespace evaclab
