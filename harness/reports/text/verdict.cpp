#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/config/pasted/pasted.hpp"
#include "harness/reports/text/text.hpp"

namespace evaclab {
namespace {

/// With more arms than this, the verdict sorts them into groups instead of describing each.
constexpr std::size_t kMostArmsDescribed = 4;
constexpr std::size_t kMostMissingNamed = 12;

std::string evidence_text(Metric metric, const Contrast& contrast) {
  if (contrast.decided_by_failed_runs)
    return fmt::format("judged by the runs that failed (p = {})", p_text(contrast));
  if (contrast.pairs == 0) return "no pair of runs has enough samples of " + metric.name();
  if (contrast.is_too_rare()) {
    const std::size_t eventful = contrast.eventful.either;
    return fmt::format("{} of the {} pairs of runs had any {}, and a verdict needs {} that do",
                       eventful == 0 ? "none" : fmt::format("only {}", eventful), contrast.pairs,
                       metric->needs_collection ? "collection" : metric->title,
                       fewest_useful_pairs(1));
  }
  const Effect& effect = contrast.effect;
  const auto amount = [&](double change) { return change_amount(metric, effect.scale, change); };
  const std::string interval =
      std::isfinite(effect.size.high)
          ? fmt::format("95% interval {} to {}", amount(effect.size.low), amount(effect.size.high))
          : "too few runs for an interval";
  return fmt::format("{} {} against {}{} ({}, {}, p = {})", metric->title,
                     metric.format(effect.arm_mean), metric.format(effect.baseline_mean),
                     metric->unit == Unit::Count ? " a run" : "", amount(effect.size.value),
                     interval, p_text(contrast));
}

std::string trade_off_text(const Comparison& comparison, std::size_t arm) {
  const std::map<Metric, Contrast>& contrasts = comparison.judged[arm].contrasts;
  const auto change_in = [&](Metric metric) {
    const Effect& effect = contrasts.at(metric).effect;
    return fmt::format("{} {}", metric->title,
                       change_amount(metric, effect.scale, effect.size.value));
  };
  EnumMap<Verdict, std::vector<std::string>> effects;
  for (const Metric metric : std::span(comparison.shown).subspan(1)) {
    if (contrasts.contains(metric))
      effects[contrasts.at(metric).verdict].push_back(change_in(metric));
  }
  std::string text;
  if (!effects[Verdict::Worse].empty()) {
    text = fmt::format(" It costs: {}.", joined(effects[Verdict::Worse], ", "));
  } else if (comparison.primary(arm).verdict == Verdict::Better &&
             contrasts.contains(metric::kGcCpu) && contrasts.at(metric::kGcCpu).pairs > 0) {
    text = fmt::format(" No cost was significant ({}).", change_in(metric::kGcCpu));
  }
  if (!effects[Verdict::Better].empty())
    text += fmt::format(" It gains: {}.", joined(effects[Verdict::Better], ", "));
  return text;
}

std::string relation_text(Verdict verdict, double margin) {
  if (verdict == Verdict::Inconclusive) return "inconclusive against";
  if (verdict == Verdict::Equivalent)
    return fmt::format("equivalent, within {:g}%, to", 100 * margin);
  return fmt::format("{} than", name_of(verdict));
}

std::string arm_sentences(const Comparison& comparison, std::size_t arm) {
  return fmt::format(
      "{} is {} {}: {}.{}", comparison.arms[arm].label,
      relation_text(comparison.primary(arm).verdict, comparison.margin), comparison.arms[0].label,
      evidence_text(comparison.metric, comparison.primary(arm)), trade_off_text(comparison, arm));
}

std::string sweep_sentences(const Comparison& comparison) {
  const auto merit = [&](std::size_t arm) {
    const Contrast& contrast = comparison.primary(arm);
    if (contrast.pairs == 0 || contrast.verdict != Verdict::Better) return -HUGE_VAL;
    return contrast.effect.arm_mean * (comparison.metric->better == Better::Higher ? 1 : -1);
  };
  EnumMap<Verdict, unsigned> tally;
  std::size_t best = 1;
  for (std::size_t arm = 1; arm < comparison.arms.size(); ++arm) {
    ++tally[comparison.primary(arm).verdict];
    if (merit(arm) > merit(best)) best = arm;
  }
  using enum Verdict;
  const std::string text = fmt::format(
      "Against {} on {}, of {} arms: {} better, {} worse, {} equivalent, {} inconclusive.",
      comparison.arms[0].label, comparison.metric->name, comparison.arms.size() - 1, tally[Better],
      tally[Worse], tally[Equivalent], tally[Inconclusive]);
  return text + (std::isfinite(merit(best)) ? " The best: " + arm_sentences(comparison, best) : "");
}

std::string outcomes_sentence(const Comparison& comparison) {
  std::vector<std::string> clauses;
  for (std::size_t arm = 0; arm < comparison.arms.size(); ++arm) {
    for (const auto& [outcome, count] : comparison.judged[arm].outcomes) {
      if (outcome == Outcome::Ok) continue;
      clauses.push_back(fmt::format("{} in {} of {} runs of {}", name_of(outcome), count,
                                    comparison.runs[arm].size(), comparison.arms[arm].label));
    }
  }
  return clauses.empty() ? "" : fmt::format("Not every run passed: {}.", joined(clauses, "; "));
}

/// False if no run completed, since then nothing is known.
bool never_happened(const Comparison& comparison, Metric metric) {
  bool measured = false;
  for (const JudgedArm& arm : comparison.judged) {
    if (!arm.summary.contains(metric)) continue;
    if (arm.summary.at(metric).mean != 0) return false;
    measured = true;
  }
  return measured;
}

std::string exercise_sentence(const Comparison& comparison) {
  if (never_happened(comparison, metric::kPauseCount)) {
    return "No arm ever collected, so the runs did not exercise the collector: try a smaller "
           "--heap, a higher --rate or a longer --duration.";
  }
  const bool none_refused = never_happened(comparison, metric::kPromotionFailures);
  const bool about_promotion =
      std::ranges::count(comparison.varied, "promo-evac-waste", option_behind) > 0;
  if (!comparison.about_evacuation || !never_happened(comparison, metric::kEvacuationFailures) ||
      (about_promotion && !none_refused))
    return "";
  const bool idle = none_refused && never_happened(comparison, metric::kBudgetLimitedCycles);
  return fmt::format(
      "No copy was at risk on this load: none failed in any arm{}. Copies fail when objects pack "
      "badly into a tight reserve: `evaclab compare evac-waste` is such a load, and a smaller "
      "--heap or --evac-reserve, or more live data, tightens this one.",
      idle ? " and no budget was met, so the runs did not exercise this setting"
           : ", so the runs show what this setting costs but not what it prevents");
}

std::string choice_note(const Comparison& comparison) {
  std::vector<std::string> rare;
  rare.reserve(comparison.passed_over.size());
  for (const PassedOver& candidate : comparison.passed_over) {
    rare.push_back(fmt::format("{} ({} of {} seeds)", candidate.metric->name, candidate.eventful,
                               candidate.seeds));
  }
  return fmt::format("{} decides, since there was too little to test of {}. --metric chooses.",
                     comparison.metric->name, joined(rare, " and "));
}

/// Each look at the results is another chance of a false alarm, and the chances at worst add up.
std::string raised_runs_note(const Plan& plan) {
  const auto looks = static_cast<double>(plan.earlier_runs.size() + 1);
  return fmt::format(
      "--runs was raised from {} to {} when there were results. p assumes a number fixed in "
      "advance: if those results led to more runs, false alarms can reach {:g}% instead of 5%, and "
      "only a p of at most {:.2g} keeps them at 5%.",
      plan.earlier_runs.front(), plan.seeds.size(), std::min(100.0, 100 * kSignificance * looks),
      kSignificance / looks);
}

std::string missing_note(const Comparison& comparison) {
  const std::span missing = comparison.missing;
  std::vector<std::string> names;
  for (const auto& [arm, seed] : missing.first(std::min(missing.size(), kMostMissingNamed)))
    names.push_back(fmt::format("{} seed {}", arm, seed));
  if (names.size() < missing.size()) names.emplace_back("and more");
  return fmt::format("{} of {} runs are missing, so the verdict is provisional: {}.",
                     missing.size(), comparison.arms.size() * comparison.seeds.size(),
                     joined(names, ", "));
}

bool rates_differ_unasked(const Plan& plan) {
  const auto differs = [&](const ArmPlan& arm) {
    return arm.config.rate != plan.arms[0].config.rate;
  };
  return std::ranges::count(plan.varied, "rate") == 0 && std::ranges::any_of(plan.arms, differs);
}

std::vector<std::string> notes_on(const Comparison& comparison) {
  std::vector<std::string> notes;
  if (!comparison.missing.empty()) notes.push_back(missing_note(comparison));
  if (const auto warning = too_few_runs_warning(comparison)) notes.push_back(*warning);
  if (comparison.planned_metric) {
    notes.push_back(fmt::format("The plan named {}; a metric chosen afterwards is exploratory.",
                                comparison.planned_metric->name()));
  } else if (!comparison.passed_over.empty()) {
    notes.push_back(choice_note(comparison));
  }
  if (!comparison.earlier_runs.empty()) notes.push_back(raised_runs_note(comparison));
  if (rates_differ_unasked(comparison))
    notes.emplace_back(
        "What is varied changes the workload's default rate. --rate makes it equal.");
  std::vector<RunBrief> baseline;
  for (const auto& [seed, run] : comparison.runs.front()) baseline.push_back(run);
  add_notes_on_runs(comparison, baseline, notes);
  return notes;
}

}  // namespace

void put_into_words(Comparison& comparison) {
  std::vector<std::string> sentences;
  if (comparison.arms.size() > kMostArmsDescribed) {
    sentences.push_back(sweep_sentences(comparison));
  } else {
    for (std::size_t arm = 1; arm < comparison.arms.size(); ++arm)
      sentences.push_back(arm_sentences(comparison, arm));
  }
  sentences.insert(sentences.end(), {outcomes_sentence(comparison), exercise_sentence(comparison)});
  std::erase(sentences, "");
  comparison.verdict = joined(sentences, "\n");
  comparison.notes = notes_on(comparison);
}

std::optional<std::string> too_few_runs_warning(const Plan& plan) {
  const std::size_t needed = fewest_useful_pairs(plan.arms.size() - 1);
  if (plan.seeds.size() >= needed) return std::nullopt;
  return fmt::format(
      "With {} arms, fewer than {} runs of each can never be significant at 5%; this experiment "
      "has {}.",
      plan.arms.size(), needed, plan.seeds.size());
}

}  // namespace evaclab
