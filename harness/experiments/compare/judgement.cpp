#include "harness/experiments/compare/judgement.hpp"

#include <algorithm>
#include <cmath>

#include "harness/config/option.hpp"
#include "harness/config/pasted/pasted.hpp"
#include "harness/reports/text/text.hpp"
#include "harness/statistics/summary.hpp"

namespace evaclab {
namespace {

/// Of the seeds for which `value_of` gives something in both arms.
std::vector<Pair> pairs_of(const Comparison& comparison, std::size_t arm, auto value_of) {
  const RunsBySeed& baseline = comparison.runs.front();
  std::vector<Pair> pairs;
  for (const auto& [seed, result] : comparison.runs[arm]) {
    if (!baseline.contains(seed)) continue;
    const std::optional<double> before = value_of(baseline.at(seed));
    const std::optional<double> after = value_of(result);
    if (before && after) pairs.push_back({*before, *after});
  }
  return pairs;
}

JudgedArm summed_up(const RunsBySeed& runs) {
  JudgedArm arm;
  for (const auto& [seed, result] : runs) ++arm.outcomes[result.outcome];
  for (const Metric metric : Metric::all()) {
    std::vector<double> values;
    for (const auto& [seed, result] : runs) {
      if (const auto value = result.sample(metric)) values.push_back(*value);
    }
    if (values.empty()) continue;
    Summary& summary = arm.summary[metric] = {values.size(), mean_of(values), median_of(values)};
    const auto zeros = static_cast<double>(std::ranges::count(values, 0.0));
    if (metric->unit == Unit::Count) summary.share = 1 - zeros / static_cast<double>(values.size());
  }
  return arm;
}

bool has_event(const RunResult& run, Metric metric) {
  return run.sample(metric).value_or(0) != 0 &&
         (!metric->needs_collection || run.metrics[metric::kPauseCount] != 0);
}

Events pooled_events(const Comparison& comparison, Metric metric) {
  Events events;
  for (const std::uint64_t seed : comparison.seeds) {
    std::size_t runs = 0;
    bool all_measured = true;
    bool any_event = false;
    for (const RunsBySeed& arm : comparison.runs) {
      if (!arm.contains(seed) || !arm.at(seed).completed()) continue;
      ++runs;
      all_measured = all_measured && arm.at(seed).sample(metric);
      any_event = any_event || has_event(arm.at(seed), metric);
    }
    if (runs < 2) continue;
    ++events.seeds;
    if (all_measured && any_event) ++events.eventful;
  }
  return events;
}

void choose_metric(Comparison& comparison) {
  const std::vector<Metric>& candidates = comparison.metric_candidates;
  std::vector<Events> events(candidates.size());
  std::ranges::transform(candidates, events.begin(),
                         [&](Metric metric) { return pooled_events(comparison, metric); });
  const std::size_t chosen = first_with_enough_events(events, comparison.arms.size() - 1);
  comparison.metric = candidates.at(chosen);
  for (std::size_t i = 0; i < chosen; ++i)
    comparison.passed_over.push_back({events[i], candidates[i]});
}

/// No events is no evidence, not even that the arms are alike.
Verdict verdict_on(const Contrast& contrast, Metric metric, double margin) {
  const Verdict verdict = judge(contrast.effect, metric->better, margin);
  return verdict == Verdict::Equivalent && contrast.has_few_events() ? Verdict::Inconclusive
                                                                     : verdict;
}

Contrast contrast_of(const Comparison& comparison, std::size_t arm, Metric metric) {
  const auto pairs =
      pairs_of(comparison, arm, [&](const RunResult& run) { return run.sample(metric); });
  Contrast contrast{.pairs = pairs.size(), .effect = {.size = unbounded(NAN)}};
  if (pairs.empty()) return contrast;
  contrast.effect =
      measure_effect(pairs, metric->unit == Unit::Count ? Scale::Difference : Scale::Ratio);
  const auto event_in = [&](const RunResult& run) {
    return run.sample(metric) ? std::optional<double>(has_event(run, metric)) : std::nullopt;
  };
  for (const Pair& events : pairs_of(comparison, arm, event_in)) {
    if (events.baseline + events.arm > 0) ++contrast.eventful.either;
    if (events.baseline > 0) ++contrast.eventful.baseline;
    if (events.arm > 0) ++contrast.eventful.arm;
  }
  contrast.verdict = verdict_on(contrast, metric, comparison.margin);
  return contrast;
}

/// An arm cannot win, or draw, on its survivors alone.
void weigh_failed_runs(const Comparison& comparison, std::size_t arm, Contrast& primary) {
  const auto pairs =
      pairs_of(comparison, arm, [](const RunResult& run) { return run.completed() ? 0.0 : 1.0; });
  if (pairs.empty()) return;
  const Effect failures = measure_effect(pairs, Scale::Difference);
  if (failures.size.value == 0) return;
  const Verdict by_failures = failures.is_increase() ? Verdict::Worse : Verdict::Better;
  const double p = failures.p * static_cast<double>(comparison.arms.size() - 1);
  if (p <= kSignificance) {
    primary.verdict = by_failures;
    primary.effect.p = p;
    primary.decided_by_failed_runs = true;
  } else if (primary.verdict != by_failures) {
    primary.verdict = Verdict::Inconclusive;
  }
}

void contrast_arms(Comparison& comparison) {
  std::vector<double> p_values;
  for (std::size_t arm = 1; arm < comparison.arms.size(); ++arm) {
    for (const Metric metric : Metric::all()) {
      const Contrast contrast = contrast_of(comparison, arm, metric);
      if (contrast.pairs > 0 || metric == comparison.metric)
        comparison.judged[arm].contrasts[metric] = contrast;
    }
    p_values.push_back(comparison.primary(arm).effect.p);
  }
  p_values = holm_adjusted(p_values);
  for (std::size_t arm = 1; arm < comparison.arms.size(); ++arm) {
    Contrast& primary = comparison.judged[arm].contrasts.at(comparison.metric);
    primary.effect.p = p_values[arm - 1];
    primary.verdict = verdict_on(primary, comparison.metric, comparison.margin);
    weigh_failed_runs(comparison, arm, primary);
  }
}

/// The primary metric, then those of the usual ones that some run measured.
std::vector<Metric> shown_metrics(const Comparison& comparison) {
  std::vector<Metric> shown = {comparison.metric};
  // With no requests to count, the length of a run is its throughput.
  const auto serves_none = [](const JudgedArm& arm) {
    return arm.summary.contains(metric::kRunSeconds) && !arm.summary.contains(metric::kOpsCount);
  };
  if (std::ranges::any_of(comparison.judged, serves_none)) add_once(shown, metric::kRunSeconds);
  for (const Metric metric : Metric::all()) {
    const auto has_it = [&](const JudgedArm& arm) {
      return arm.summary.contains(metric) &&
             (metric->tabled == Tabled::Always || arm.summary.at(metric).mean != 0);
    };
    if (metric->tabled != Tabled::Never && std::ranges::any_of(comparison.judged, has_it))
      add_once(shown, metric);
  }
  std::ranges::stable_sort(shown.begin() + 1, shown.end(), {}, [](Metric of) {
    return std::pair(of->part, !of->percentile && !of->longest_of);
  });
  return shown;
}

}  // namespace

bool bears_on_evacuation(const std::string& varied) {
  const Option* const option = find_option(option_behind(varied));
  return option != nullptr && option->bears_on_evacuation;
}

void judge(Comparison& comparison, bool as_gate) {
  comparison = {
      std::move(static_cast<ComparisonPlan&>(comparison)), {}, std::move(comparison.runs)};
  for (std::size_t arm = 0; arm < comparison.arms.size(); ++arm) {
    const RunsBySeed& runs = comparison.runs[arm];
    comparison.judged.push_back(summed_up(runs));
    for (const auto& [seed, run] : runs)
      comparison.outcome = worse_of(comparison.outcome, run.outcome);
    for (const std::uint64_t seed : comparison.seeds) {
      if (!runs.contains(seed)) comparison.missing.push_back({comparison.arms[arm].label, seed});
    }
  }
  if (!comparison.missing.empty()) comparison.outcome = Outcome::Interrupted;
  if (!comparison.metric_candidates.empty() && !comparison.planned_metric)
    choose_metric(comparison);
  contrast_arms(comparison);
  comparison.shown = shown_metrics(comparison);
  comparison.about_evacuation = std::ranges::any_of(comparison.varied, bears_on_evacuation);
  put_into_words(comparison);
  if (!as_gate) return;
  comparison.regression = !comparison.missing.empty();
  for (std::size_t arm = 1; arm < comparison.arms.size(); ++arm) {
    if (comparison.primary(arm).verdict == Verdict::Worse) comparison.regression = true;
  }
}

}  // namespace evaclab
