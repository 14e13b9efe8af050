#include "harness/model/json/experiment_mapping.hpp"

#include <cmath>

namespace evaclab {

EVACLAB_FIELDS(Heading, version, build, command, scenario, description, simulated, engine)
EVACLAB_FIELDS(Finding, outcome, verdict, notes)
EVACLAB_FIELDS(ArmPlan, label, values, config, build)
EVACLAB_FIELDS(Plan, seeds, varied, warmup, unsettled, earlier_runs, arms)
EVACLAB_FIELDS(ComparisonPlan, metric, metric_candidates, planned_metric, margin)
EVACLAB_FIELDS(MissingRun, arm, seed)
EVACLAB_FIELDS(PassedOver, metric, seeds, eventful)
EVACLAB_FIELDS(Eventful, baseline, arm, either)
EVACLAB_FIELDS(SearchPlan, find, limits)
EVACLAB_FIELDS(CurvePoint, value, trials, passed, holds, failure, metrics)
EVACLAB_FIELDS(TrialMark, value, holds, seed)
EVACLAB_FIELDS(ScoredRate, p99, rate)
EVACLAB_FIELDS(Score, value, rates)
EVACLAB_FIELDS(Answer, found, bounded, score, curve, trials)
EVACLAB_FIELDS(Drift, series, drifts, first, last, points)

/// JSON has no infinity, so a bound that too few runs cannot set is written as null.
void put_estimate(Json& json, const char* name, const Estimate& estimate) {
  const bool bounded = std::isfinite(estimate.high);
  json.update({{name, estimate.value},
               {"low", bounded ? Json(estimate.low) : Json()},
               {"high", bounded ? Json(estimate.high) : Json()}});
}

void put_fields(Json& json, const Summary& summary) {
  json = {{"runs", summary.runs}, {"mean", summary.mean}};
  put_estimate(json, "median", summary.median);
  put_field(json, "share", summary.share);
}

void put_fields(Json& json, const SoakCase& soaked) {
  json = {{"workload", soaked.config.workload}, {"seed", soaked.config.seed}};
  put_fields(json, static_cast<const RunBrief&>(soaked));
  json["drift"] = soaked.drift;
  put_field(json, "unconfirmed_drift", soaked.unconfirmed_drift);
  put_field(json, "original_command", soaked.original_command);
}

void get_fields(const Json& json, SoakCase& soaked) {
  get_fields(json, static_cast<RunBrief&>(soaked));
  get_field(json, "drift", soaked.drift);
  get_field(json, "unconfirmed_drift", soaked.unconfirmed_drift);
  get_field(json, "original_command", soaked.original_command);
}

namespace {

/// Puts or gets the fields of each base that the document has.
template <class... Base>
struct Bases {
  static void put(Json& json, const auto& whole) { (put_base<Base>(json, whole), ...); }
  static void get(const Json& json, auto& whole) { (get_base<Base>(json, whole), ...); }

  template <class Part, class Whole>
  static void put_base(Json& json, const Whole& whole) {
    if constexpr (std::derived_from<Whole, Part>) put_fields(json, static_cast<const Part&>(whole));
  }
  template <class Part, class Whole>
  static void get_base(const Json& json, Whole& whole) {
    if constexpr (std::derived_from<Whole, Part>) get_fields(json, static_cast<Part&>(whole));
  }
};
using PlanParts = Bases<Heading, ComparisonPlan, SearchPlan, Plan>;

Json contrast_json(const Comparison& comparison, std::size_t arm, Metric metric) {
  const Contrast& contrast = comparison.judged[arm].contrasts.at(metric);
  const Effect& effect = contrast.effect;
  Json json = {{"arm", comparison.arms[arm].label},
               {"metric", metric},
               {"primary", metric == comparison.metric},
               {"scale", effect.scale},
               {"pairs", contrast.pairs},
               {"verdict", contrast.verdict},
               {"p", effect.p}};
  put_estimate(json, "estimate", effect.size);
  if (contrast.pairs > 0) {
    json["means"] = {{"baseline", effect.baseline_mean}, {"arm", effect.arm_mean}};
    json["eventful"] = contrast.eventful;
  }
  if (contrast.is_too_rare()) json["too-few-events"] = true;
  if (contrast.decided_by_failed_runs) json["decided-by-failed-runs"] = true;
  return json;
}

void put_results(Json& json, const Comparison& comparison) {
  Json primary = Json::array();
  Json exploratory = Json::array();
  for (std::size_t arm = 0; arm < comparison.arms.size(); ++arm) {
    const JudgedArm& judged = comparison.judged[arm];
    Json& entry = json["arms"][arm];
    entry.update(
        {{"outcomes", judged.outcomes}, {"summary", judged.summary}, {"runs", Json::array()}});
    for (const auto& [seed, run] : comparison.runs[arm]) entry["runs"].push_back(run);
    for (const auto& [metric, contrast] : judged.contrasts) {
      (metric == comparison.metric ? primary : exploratory)
          .push_back(contrast_json(comparison, arm, metric));
    }
  }
  primary.insert(primary.end(), exploratory.begin(), exploratory.end());
  json.update(
      {{"missing", comparison.missing}, {"shown", comparison.shown}, {"comparisons", primary}});
  if (!comparison.metric_candidates.empty()) json["passed-over"] = comparison.passed_over;
  put_field(json, "regression", comparison.regression);
}

void put_results(Json& json, const Search& search) {
  for (std::size_t arm = 0; arm < search.arms.size(); ++arm)
    put_fields(json["arms"][arm], search.answers[arm]);
  json["found"] = search.answers.front().found;
  json["trials"] = search.trials;
}

void put_results(Json& json, const Soak& soak) {
  json["seconds"] = soak.seconds;
  json["cases"] = soak.cases;
}

void get_results(const Json& json, Comparison& comparison) {
  if (comparison.arms.size() < 2 || comparison.seeds.empty())
    throw std::invalid_argument("it compares nothing");
  for (const Json& arm : json.at("arms")) {
    RunsBySeed& runs = comparison.runs.emplace_back();
    for (const Json& run : arm.value("runs", Json::array()))
      runs.emplace(run.at("config").at("seed"), run);
  }
}

void get_results(const Json& json, Search& search) {
  if (search.arms.empty() || search.seeds.empty())
    throw std::invalid_argument("it searches nothing");
  if (!json.contains("verdict")) return;
  Bases<Finding>::get(json, search);
  json.at("arms").get_to(search.answers);
  json.at("trials").get_to(search.trials);
}

void get_results(const Json& json, Soak& soak) {
  Bases<Finding>::get(json, soak);
  json.at("seconds").get_to(soak.seconds);
  json.at("cases").get_to(soak.cases);
}

template <class Kind>
Kind experiment_from(const Json& json) {
  Kind experiment;
  PlanParts::get(json, experiment);
  get_results(json, experiment);
  return experiment;
}

}  // namespace

Json plan_json(const Document& document) {
  Json json = {{"schema", kSchema}, {"kind", kind_of(document)}};
  std::visit([&](const auto& experiment) { PlanParts::put(json, experiment); }, document);
  drop_if_empty(json, {"unsettled", "earlier-runs", "metric-candidates"});
  return json;
}

Json document_json(const Document& document) {
  return std::visit(Overloaded{[](const RunResult& run) { return Json(run); },
                               [&](const auto& experiment) {
                                 Json json = plan_json(document);
                                 Bases<Finding>::put(json, experiment);
                                 put_results(json, experiment);
                                 return json;
                               }},
                    document);
}

Document document_from(const Json& json) {
  const std::string kind = json.value("kind", "run");
  if (kind == "compare") return experiment_from<Comparison>(json);
  if (kind == "search") return experiment_from<Search>(json);
  if (kind == "soak") return experiment_from<Soak>(json);
  return json.get<RunResult>();
}

}  // namespace evaclab
