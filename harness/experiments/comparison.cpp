#include <algorithm>
#include <cmath>

#include "harness/documents/saved.hpp"
#include "harness/experiments/experiment.hpp"
#include "harness/experiments/tabled_metrics.hpp"
#include "harness/experiments/wording.hpp"
#include "harness/statistics/effect.hpp"
#include "harness/statistics/metric_choice.hpp"
#include "harness/statistics/summary.hpp"

namespace evaclab {
namespace {

using RunsBySeed = std::map<std::uint64_t, Json>;

/// Of the seeds for which `value_of` gives something in both arms.
std::vector<Pair> pairs_of(const RunsBySeed& baseline, const RunsBySeed& arm, auto value_of) {
  std::vector<Pair> pairs;
  for (const auto& [seed, result] : arm) {
    if (!baseline.contains(seed)) continue;
    const std::optional<double> before = value_of(baseline.at(seed));
    const std::optional<double> after = value_of(result);
    if (before && after) pairs.push_back({*before, *after});
  }
  return pairs;
}

void add_estimate(Json& entry, const char* name, const Estimate& estimate) {
  const bool bounded = std::isfinite(estimate.high);
  entry[name] = estimate.value;
  entry["low"] = bounded ? Json(estimate.low) : Json();
  entry["high"] = bounded ? Json(estimate.high) : Json();
}

Json summary_of_arm(const RunsBySeed& runs) {
  Json summary = Json::object();
  for (const Metric& metric : metric_catalogue()) {
    std::vector<double> values;
    for (const auto& [seed, result] : runs) {
      if (const auto value = sample_of(result, metric.name)) values.push_back(*value);
    }
    if (values.empty()) continue;
    Json entry = {{"runs", values.size()}, {"mean", mean_of(values)}};
    add_estimate(entry, "median", median_of(values));
    if (metric.unit == Unit::Count) {
      const auto zeros = static_cast<double>(std::ranges::count(values, 0.0));
      entry["share"] = 1 - zeros / static_cast<double>(values.size());
    }
    summary[metric.name] = entry;
  }
  return summary;
}

/// An idle collector uses a little CPU too, which says nothing about collecting.
bool has_event(const Json& run, const std::string& metric) {
  return sample_of(run, metric).value_or(0) != 0 &&
         (!metric.starts_with("gc.cpu") || metric_of(run, "pause.count") != 0);
}

Events pooled_events(const Experiment& experiment, const std::string& metric) {
  Events events;
  for (const std::uint64_t seed : experiment.seeds()) {
    std::size_t runs = 0;
    bool all_measured = true;
    bool any_event = false;
    for (const RunsBySeed& arm : experiment.runs) {
      if (!arm.contains(seed) || !completed(arm.at(seed))) continue;
      ++runs;
      all_measured = all_measured && sample_of(arm.at(seed), metric);
      any_event = any_event || has_event(arm.at(seed), metric);
    }
    if (runs < 2) continue;
    ++events.seeds;
    if (all_measured && any_event) ++events.eventful;
  }
  return events;
}

/// Sets `metric`, and lists the candidates before it in `passed-over`.
void choose_metric(const Experiment& experiment, Json& document) {
  const std::vector<std::string> names = document["metric-candidates"];
  std::vector<Events> events(names.size());
  std::ranges::transform(names, events.begin(),
                         [&](const auto& name) { return pooled_events(experiment, name); });
  const std::size_t chosen = first_with_enough_events(events, experiment.runs.size() - 1);
  document["metric"] = names.at(chosen);
  document["passed-over"] = Json::array();
  for (std::size_t i = 0; i < chosen; ++i) {
    document["passed-over"].push_back(
        {{"metric", names[i]}, {"seeds", events[i].seeds}, {"eventful", events[i].eventful}});
  }
}

struct Contrast {
  bool has_too_few_events() const { return eventful < std::min(pairs, fewest_useful_pairs(1)); }

  /// No events is no evidence, not even that the arms are alike.
  void judge_within(double margin) {
    verdict = judge(effect, metric->better, margin);
    if (verdict == Verdict::Equivalent && has_too_few_events()) verdict = Verdict::Inconclusive;
  }

  std::size_t arm = 0;
  const Metric* metric = nullptr;
  std::size_t pairs = 0;
  /// The pairs with an event in either run, in the baseline's, and in the arm's.
  std::size_t eventful = 0;
  std::size_t eventful_in_baseline = 0;
  std::size_t eventful_in_arm = 0;
  /// Without pairs, nothing is known.
  Effect effect{.size = unbounded(NAN)};
  Verdict verdict = Verdict::Inconclusive;
  bool decided_by_failed_runs = false;
};

Contrast contrast_of(const Experiment& experiment, std::size_t arm, const Metric& metric) {
  const std::vector<Pair> pairs =
      pairs_of(experiment.runs.front(), experiment.runs[arm],
               [&](const Json& run) { return sample_of(run, metric.name); });
  Contrast contrast{arm, &metric, pairs.size()};
  if (pairs.empty()) return contrast;
  const Scale scale = metric.unit == Unit::Count ? Scale::Difference : Scale::Ratio;
  contrast.effect = measure_effect(pairs, scale);
  const auto event_in = [&](const Json& run) -> std::optional<double> {
    if (!sample_of(run, metric.name)) return std::nullopt;
    return has_event(run, metric.name) ? 1 : 0;
  };
  for (const Pair& events : pairs_of(experiment.runs.front(), experiment.runs[arm], event_in)) {
    if (events.baseline + events.arm > 0) ++contrast.eventful;
    if (events.baseline > 0) ++contrast.eventful_in_baseline;
    if (events.arm > 0) ++contrast.eventful_in_arm;
  }
  contrast.judge_within(experiment.plan.at("margin"));
  return contrast;
}

/// An arm cannot win, or draw, on its survivors alone.
void weigh_failed_runs(const Experiment& experiment, Contrast& primary) {
  const std::vector<Pair> pairs =
      pairs_of(experiment.runs.front(), experiment.runs[primary.arm],
               [](const Json& run) { return completed(run) ? 0.0 : 1.0; });
  if (pairs.empty()) return;
  const Effect failures = measure_effect(pairs, Scale::Difference);
  if (failures.size.value == 0) return;
  const Verdict by_failures = failures.is_increase() ? Verdict::Worse : Verdict::Better;
  const double p = failures.p * static_cast<double>(experiment.runs.size() - 1);
  if (p <= kSignificance) {
    primary.verdict = by_failures;
    primary.effect.p = p;
    primary.decided_by_failed_runs = true;
  } else if (primary.verdict != by_failures) {
    primary.verdict = Verdict::Inconclusive;
  }
}

std::vector<Contrast> primary_contrasts(const Experiment& experiment, const Metric& metric) {
  std::vector<Contrast> contrasts;
  std::vector<double> p_values;
  for (std::size_t arm = 1; arm < experiment.runs.size(); ++arm) {
    p_values.push_back(contrasts.emplace_back(contrast_of(experiment, arm, metric)).effect.p);
  }
  p_values = holm_adjusted(p_values);
  for (Contrast& contrast : contrasts) {
    contrast.effect.p = p_values[contrast.arm - 1];
    contrast.judge_within(experiment.plan.at("margin"));
    weigh_failed_runs(experiment, contrast);
  }
  return contrasts;
}

Json comparisons_of(const Experiment& experiment, const Metric& primary) {
  std::vector<Contrast> contrasts = primary_contrasts(experiment, primary);
  for (std::size_t arm = 1; arm < experiment.runs.size(); ++arm) {
    for (const Metric& metric : metric_catalogue()) {
      if (&metric == &primary) continue;
      const Contrast contrast = contrast_of(experiment, arm, metric);
      if (contrast.pairs > 0) contrasts.push_back(contrast);
    }
  }
  Json comparisons = Json::array();
  for (const Contrast& contrast : contrasts) {
    Json entry = {{"arm", experiment.label(contrast.arm)},
                  {"metric", contrast.metric->name},
                  {"primary", contrast.metric == &primary},
                  {"scale", name_of(contrast.effect.scale)},
                  {"pairs", contrast.pairs},
                  {"verdict", name_of(contrast.verdict)},
                  {"p", contrast.effect.p}};
    add_estimate(entry, "estimate", contrast.effect.size);
    if (contrast.pairs == 0) {
      entry["estimate"] = nullptr;
    } else {
      entry["means"] = {{"baseline", contrast.effect.baseline_mean},
                        {"arm", contrast.effect.arm_mean}};
      entry["eventful"] = {{"baseline", contrast.eventful_in_baseline},
                           {"arm", contrast.eventful_in_arm},
                           {"either", contrast.eventful}};
    }
    if (contrast.verdict == Verdict::Inconclusive && contrast.has_too_few_events()) {
      entry["too-few-events"] = true;
    }
    if (contrast.decided_by_failed_runs) entry["decided-by-failed-runs"] = true;
    comparisons.push_back(entry);
  }
  return comparisons;
}

/// The primary metric, then those of the usual ones that some run measured.
std::vector<std::string> shown_metrics(const Json& arms, const std::string& primary) {
  std::vector<std::string> shown = {primary};
  for (const TabledMetric& metric : kTabledMetrics) {
    const auto has_it = [&](const Json& arm) {
      const Json& summary = arm["summary"];
      return summary.contains(metric.name) &&
             (metric.even_if_zero || summary[metric.name]["mean"] != 0);
    };
    if (metric.name != primary && std::any_of(arms.begin(), arms.end(), has_it)) {
      shown.emplace_back(metric.name);
    }
  }
  return shown;
}

}  // namespace

Json comparison_document(const Experiment& experiment) {
  Json document = experiment.plan;
  Json missing = Json::array();
  Outcome worst = Outcome::Ok;
  for (std::size_t arm = 0; arm < experiment.runs.size(); ++arm) {
    Json runs = Json::array();
    std::map<std::string, unsigned> outcomes;
    for (const std::uint64_t seed : experiment.seeds()) {
      const auto run = experiment.runs[arm].find(seed);
      if (run == experiment.runs[arm].end()) {
        missing.push_back({{"arm", experiment.label(arm)}, {"seed", seed}});
        continue;
      }
      runs.push_back(run->second);
      ++outcomes[run->second.at("outcome")];
      worst = worse_of(worst, saved_outcome(run->second));
    }
    Json& entry = document["arms"][arm];
    entry["outcomes"] = outcomes;
    entry["summary"] = summary_of_arm(experiment.runs[arm]);
    entry["runs"] = std::move(runs);
  }
  if (document.contains("metric-candidates") && !document.contains("planned-metric")) {
    choose_metric(experiment, document);
  }
  const Metric& primary = metric_named(document.at("metric").get<std::string>());
  document["outcome"] = name_of(missing.empty() ? worst : Outcome::Interrupted);
  document["missing"] = missing;
  document["shown"] = shown_metrics(document["arms"], primary.name);
  document["comparisons"] = comparisons_of(experiment, primary);
  document["verdict"] = comparison_verdict(document);
  document["notes"] = comparison_notes(document);
  return document;
}

}  // namespace evaclab
