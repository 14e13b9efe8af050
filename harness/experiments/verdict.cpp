#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "harness/documents/saved.hpp"
#include "harness/experiments/tabled_metrics.hpp"
#include "harness/experiments/warmup.hpp"
#include "harness/experiments/wording.hpp"
#include "harness/statistics/sign_flip.hpp"
#include "harness/text/strings.hpp"
#include "harness/text/values.hpp"

namespace evaclab {
namespace {

/// With more arms than this, the verdict sorts them into groups instead of describing each.
constexpr std::size_t kMostArmsDescribed = 4;
constexpr std::size_t kMostMissingNamed = 12;

std::string label_of(const Json& arm) { return arm.at("label"); }

std::string title_of(const std::string& metric) {
  const auto* tabled = std::ranges::find(kTabledMetrics, metric, &TabledMetric::name);
  return tabled == kTabledMetrics.end() ? metric : tabled->title;
}

const Json& primary_of(const Json& document, const Json& arm) {
  return *find_comparison(document, arm, document.at("metric"));
}

std::string rarity_text(const Json& comparison) {
  const std::size_t eventful = comparison["eventful"]["either"];
  const std::string metric = comparison["metric"];
  return fmt::format(
      "{} of the {} pairs of runs had any {}, and a verdict needs {} that do",
      eventful == 0 ? "none" : fmt::format("only {}", eventful), to_text(comparison["pairs"]),
      metric.starts_with("gc.cpu") ? "collection" : title_of(metric), fewest_useful_pairs(1));
}

std::string evidence_text(const Json& document, const Json& arm) {
  const Json& comparison = primary_of(document, arm);
  const Metric& metric = metric_named(comparison["metric"].get<std::string>());
  if (comparison.contains("decided-by-failed-runs")) {
    return fmt::format("judged by the runs that failed (p = {})", p_text(comparison));
  }
  if (comparison["pairs"] == 0) return "no pair of runs has enough samples of " + metric.name;
  if (comparison.contains("too-few-events")) return rarity_text(comparison);
  const std::string interval =
      comparison["low"].is_null()
          ? "too few runs for an interval"
          : fmt::format("95% interval {} to {}", change_text(comparison, "low"),
                        change_text(comparison, "high"));
  return fmt::format("{} {} against {}{} ({}, {}, p = {})", title_of(metric.name),
                     mean_text(comparison, "arm"), mean_text(comparison, "baseline"),
                     metric.unit == Unit::Count ? " a run" : "",
                     change_text(comparison, "estimate"), interval, p_text(comparison));
}

std::vector<std::string> side_effects(const Json& document, const Json& arm, const char* verdict) {
  std::vector<std::string> effects;
  for (const std::string name : document["shown"]) {
    const Json* comparison = find_comparison(document, arm, name);
    if (!comparison || comparison->at("primary") || comparison->at("verdict") != verdict) continue;
    effects.push_back(title_of(name) + " " + change_text(*comparison, "estimate"));
  }
  return effects;
}

std::string trade_off_text(const Json& document, const Json& arm) {
  const Json* cpu = find_comparison(document, arm, "gc.cpu");
  const std::vector<std::string> costs = side_effects(document, arm, "worse");
  const std::vector<std::string> gains = side_effects(document, arm, "better");
  std::string text;
  if (!costs.empty()) {
    text = fmt::format(" It costs: {}.", joined(costs, ", "));
  } else if (primary_of(document, arm)["verdict"] == "better" && cpu != nullptr) {
    text = fmt::format(" No cost was significant (GC CPU {}).", change_text(*cpu, "estimate"));
  }
  if (!gains.empty()) text += fmt::format(" It gains: {}.", joined(gains, ", "));
  return text;
}

std::string relation_text(const Json& document, const std::string& verdict) {
  if (verdict == "inconclusive") return "inconclusive against";
  if (verdict != "equivalent") return verdict + " than";
  return fmt::format("equivalent, within {:g}%, to", 100 * document["margin"].get<double>());
}

std::string arm_sentences(const Json& document, const Json& arm) {
  return fmt::format("{} is {} {}: {}.{}", label_of(arm),
                     relation_text(document, primary_of(document, arm)["verdict"]),
                     label_of(document["arms"][0]), evidence_text(document, arm),
                     trade_off_text(document, arm));
}

std::string sweep_sentences(const Json& document) {
  const Json& arms = document["arms"];
  const Metric& metric = metric_named(document["metric"].get<std::string>());
  const auto merit = [&](const Json& arm) {
    const Json& estimate = primary_of(document, arm)["estimate"];
    if (estimate.is_null() || primary_of(document, arm)["verdict"] != "better") return -HUGE_VAL;
    return primary_of(document, arm)["means"]["arm"].get<double>() *
           (metric.better == Better::Higher ? 1 : -1);
  };
  std::map<std::string, unsigned> tally;
  const Json* best = &arms[1];
  for (auto arm = arms.begin() + 1; arm != arms.end(); ++arm) {
    ++tally[primary_of(document, *arm)["verdict"]];
    if (merit(*arm) > merit(*best)) best = &*arm;
  }
  std::string text = fmt::format(
      "Against {} on {}, of {} arms: {} better, {} worse, {} equivalent, {} inconclusive.",
      label_of(arms[0]), metric.name, arms.size() - 1, tally["better"], tally["worse"],
      tally["equivalent"], tally["inconclusive"]);
  if (std::isfinite(merit(*best))) text += " The best: " + arm_sentences(document, *best);
  return text;
}

std::string outcomes_sentence(const Json& document) {
  std::vector<std::string> clauses;
  for (const Json& arm : document["arms"]) {
    for (const auto& [outcome, count] : arm["outcomes"].items()) {
      if (outcome == "ok") continue;
      clauses.push_back(fmt::format("{} in {} of {} runs of {}", outcome, to_text(count),
                                    arm["runs"].size(), label_of(arm)));
    }
  }
  return clauses.empty() ? "" : fmt::format("Not every run passed: {}.", joined(clauses, "; "));
}

/// False if no run completed, since then nothing is known.
bool never_happened(const Json& document, std::initializer_list<const char*> metrics) {
  bool measured = false;
  for (const Json& arm : document["arms"]) {
    for (const char* name : metrics) {
      if (!arm["summary"].contains(name)) continue;
      if (arm["summary"][name]["mean"] != 0) return false;
      measured = true;
    }
  }
  return measured;
}

std::string exercise_sentence(const Json& document) {
  if (never_happened(document, {"pause.count"})) {
    return "No arm ever collected, so the runs did not exercise the collector: try a smaller "
           "--heap, a higher --rate or a longer --duration.";
  }
  const auto varied = document["varied"].get<std::vector<std::string>>();
  const bool none_refused = never_happened(document, {"failures.promotion"});
  if (std::ranges::none_of(varied, bears_on_evacuation) ||
      !never_happened(document, {"failures.evacuation"}) ||
      (std::ranges::count(varied, "promo-evac-waste") > 0 && !none_refused)) {
    return "";
  }
  const bool idle = none_refused && never_happened(document, {"cycles.budget-limited"});
  return fmt::format(
      "No copy was at risk on this load: none failed in any arm{}. Copies fail when objects pack "
      "badly into a tight reserve: `evaclab compare evac-waste` is such a load, and a smaller "
      "--heap or --evac-reserve, or more live data, tightens this one.",
      idle ? " and no budget was met, so the runs did not exercise this setting"
           : ", so the runs show what this setting costs but not what it prevents");
}

std::string choice_note(const Json& document) {
  std::vector<std::string> rare;
  for (const Json& candidate : document["passed-over"]) {
    rare.push_back(fmt::format("{} ({} of {} seeds)", candidate["metric"].get<std::string>(),
                               to_text(candidate["eventful"]), to_text(candidate["seeds"])));
  }
  return fmt::format("{} decides, since there was too little to test of {}. --metric chooses.",
                     document["metric"].get<std::string>(), joined(rare, " and "));
}

/// Each look at the results is another chance of a false alarm, and the chances at worst add up.
std::string raised_runs_note(const Json& document) {
  const auto looks = static_cast<double>(document["earlier-runs"].size() + 1);
  return fmt::format(
      "--runs was raised from {} to {} when there were results. p assumes a number fixed in "
      "advance: if those results led to more runs, false alarms can reach {:g}% instead of 5%, and "
      "only a p of at most {:.2g} keeps them at 5%.",
      to_text(document["earlier-runs"].at(0)), document["seeds"].size(),
      std::min(100.0, 100 * kSignificance * looks), kSignificance / looks);
}

std::string missing_note(const Json& document) {
  const Json& missing = document["missing"];
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(missing.size(), kMostMissingNamed); ++i) {
    names.push_back(fmt::format("{} seed {}", missing[i]["arm"].get<std::string>(),
                                to_text(missing[i]["seed"])));
  }
  if (names.size() < missing.size()) names.emplace_back("and more");
  return fmt::format("{} of {} runs are missing, so the verdict is provisional: {}.",
                     missing.size(), document["arms"].size() * document["seeds"].size(),
                     joined(names, ", "));
}

bool rates_differ_unasked(const Json& document) {
  const Json& arms = document["arms"];
  const auto differs = [&](const Json& arm) {
    return arm["config"].value("rate", Json()) != arms[0]["config"].value("rate", Json());
  };
  return !arms[0]["values"].contains("rate") && std::any_of(arms.begin(), arms.end(), differs);
}

}  // namespace

std::string comparison_verdict(const Json& document) {
  const Json& arms = document["arms"];
  std::vector<std::string> sentences;
  if (arms.size() > kMostArmsDescribed) {
    sentences.push_back(sweep_sentences(document));
  } else {
    for (std::size_t arm = 1; arm < arms.size(); ++arm) {
      sentences.push_back(arm_sentences(document, arms[arm]));
    }
  }
  for (const std::string& caveat : {outcomes_sentence(document), exercise_sentence(document)}) {
    if (!caveat.empty()) sentences.push_back(caveat);
  }
  return joined(sentences, "\n");
}

std::vector<std::string> comparison_notes(const Json& document) {
  std::vector<std::string> notes;
  if (!document["missing"].empty()) notes.push_back(missing_note(document));
  if (const auto warning = too_few_runs_warning(document)) notes.push_back(*warning);
  if (document.contains("planned-metric")) {
    notes.push_back(fmt::format("The plan named {}; a metric chosen afterwards is exploratory.",
                                document["planned-metric"].get<std::string>()));
  } else if (!document.value("passed-over", Json()).empty()) {
    notes.push_back(choice_note(document));
  }
  if (document.contains("earlier-runs")) notes.push_back(raised_runs_note(document));
  if (const auto note = warmup_note(document)) notes.push_back(*note);
  if (rates_differ_unasked(document)) {
    notes.emplace_back(
        "What is varied changes the workload's default rate. --rate makes it equal.");
  }
  if (document["simulated"] == true) notes.emplace_back("Times are simulated.");
  return notes;
}

std::optional<std::string> too_few_runs_warning(const Json& plan) {
  const std::size_t arms = plan["arms"].size();
  const std::size_t needed = fewest_useful_pairs(arms - 1);
  if (plan["seeds"].size() >= needed) return std::nullopt;
  return fmt::format(
      "With {} arms, fewer than {} runs of each can never be significant at 5%; "
      "this experiment has {}.",
      arms, needed, plan["seeds"].size());
}

void apply_regression_gate(Json& document) {
  const Json& comparisons = document["comparisons"];
  const auto regressed = [](const Json& c) {
    return c["primary"] == true && c["verdict"] == "worse";
  };
  const bool failed = !document["missing"].empty() ||
                      std::any_of(comparisons.begin(), comparisons.end(), regressed);
  document["regression"] = failed;
}

bool bears_on_evacuation(std::string_view option) {
  return option.find("evac-") != std::string_view::npos || option == "lab-sizing";
}

}  // namespace evaclab
