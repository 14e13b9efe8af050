#include <fmt/core.h>

#include <cmath>
#include <set>

#include "harness/reports/text/text.hpp"
#include "harness/support/values.hpp"

namespace evaclab {
namespace {

/// "3.2 in 8/10": for a count, also the runs that had any.
std::string paired_mean(Metric metric, double mean, std::size_t eventful, std::size_t pairs) {
  const bool in_some = metric->unit == Unit::Count && eventful > 0 && eventful < pairs;
  return metric.format(mean) + (in_some ? fmt::format(" in {}/{}", eventful, pairs) : "");
}

std::string own_mean(const JudgedArm& arm, Metric metric) {
  return arm.summary.contains(metric) ? metric.format(arm.summary.at(metric).mean) : "-";
}

std::string change_with_interval(Metric metric, const Effect& effect) {
  const auto amount = [&](double change) { return change_amount(metric, effect.scale, change); };
  if (!std::isfinite(effect.size.high) || effect.size.low == effect.size.high)
    return amount(effect.size.value);
  return fmt::format("{} [{}, {}]", amount(effect.size.value), amount(effect.size.low),
                     amount(effect.size.high));
}

std::string overview_table(const Comparison& comparison) {
  Table rows = {{comparison.metric.name(), comparison.arms[0].label, "this arm", "change",
                 "p (Holm)", "verdict"}};
  for (std::size_t arm = 1; arm < comparison.arms.size(); ++arm) {
    const ChangeText row = change_text(comparison, arm, comparison.metric);
    rows.push_back({row.arm, row.baseline_mean, row.arm_mean, row.change, row.p, row.verdict});
  }
  return columns(rows);
}

std::string arm_table(const Comparison& comparison, std::size_t arm) {
  Table rows = {{"", comparison.arms[0].label, comparison.arms[arm].label, "change", ""}};
  for (const Metric metric : comparison.shown) {
    const ChangeText row = change_text(comparison, arm, metric);
    rows.push_back({metric.name() + (metric == comparison.metric ? " *" : ""), row.baseline_mean,
                    row.arm_mean, row.change, row.verdict});
  }
  return columns(rows);
}

std::string every_run_text(const Comparison& comparison) {
  const Metric metric = comparison.metric;
  std::string text = fmt::format("{} in every run, by seed:\n", metric->name);
  for (std::size_t arm = 0; arm < comparison.arms.size(); ++arm) {
    std::vector<std::string> cells;
    for (const auto& [seed, run] : comparison.runs[arm]) {
      const std::string value =
          metric.format(run.sample(metric)) + (run.outcome == Outcome::Limit ? " (limit)" : "");
      cells.emplace_back(run.completed() ? value : name_of(run.outcome));
    }
    text += "  " + wrapped(comparison.arms[arm].label + ": " + joined(cells, ", "), 4) + "\n";
  }
  return text;
}

/// The first of each outcome in each arm.
std::string failed_runs_text(const Comparison& comparison) {
  std::string text;
  for (std::size_t arm = 0; arm < comparison.arms.size(); ++arm) {
    std::set<Outcome> seen = {Outcome::Ok};
    for (const auto& [seed, run] : comparison.runs[arm]) {
      if (seen.insert(run.outcome).second)
        text += failed_run_text(comparison.arms[arm].label, run, name_of(run.outcome));
    }
  }
  return text;
}

}  // namespace

ChangeText change_text(const Comparison& comparison, std::size_t arm, Metric metric) {
  const JudgedArm& judged = comparison.judged[arm];
  // Without pairs there is no change to agree with, and each arm's own runs give its mean.
  ChangeText text{.arm = comparison.arms[arm].label,
                  .metric = metric,
                  .baseline_mean = own_mean(comparison.judged[0], metric),
                  .arm_mean = own_mean(judged, metric),
                  .change = "-"};
  if (!judged.contrasts.contains(metric)) return text;
  const Contrast& contrast = judged.contrasts.at(metric);
  text.verdict =
      std::string(name_of(contrast.verdict)) + (contrast.is_too_rare() ? " (too rare)" : "");
  text.p = p_text(contrast);
  if (contrast.pairs == 0) return text;
  text.baseline_mean = paired_mean(metric, contrast.effect.baseline_mean,
                                   contrast.eventful.baseline, contrast.pairs);
  text.arm_mean =
      paired_mean(metric, contrast.effect.arm_mean, contrast.eventful.arm, contrast.pairs);
  text.change = change_with_interval(metric, contrast.effect);
  return text;
}

std::string change_amount(Metric metric, Scale scale, double change) {
  if (scale == Scale::Ratio) {
    if (change >= 2) return "x" + format_number(change);
    const double percent = 100 * (change - 1);
    return fmt::format("{:+.{}f}%", percent, std::abs(percent) < 10 || percent < -99 ? 1 : 0);
  }
  if (change == 0) return "0";
  return (change < 0 ? "-" : "+") + metric.format(std::abs(change));
}

std::string p_text(const Contrast& contrast) { return fmt::format("{:.2g}", contrast.effect.p); }

std::string text_of(const Comparison& comparison) {
  std::string text = opening_text(comparison) + "\n";
  if (comparison.arms.size() > 2) text += overview_table(comparison) + "\n";
  for (std::size_t arm = 1; arm < comparison.arms.size(); ++arm)
    text += arm_table(comparison, arm) + "\n";
  text += wrapped(fmt::format("Means over up to {} pairs of runs, geometric where the change is a "
                              "ratio, and the change between them with its 95% interval. * decides "
                              "the verdict; the other metrics are exploratory.",
                              comparison.seeds.size()),
                  0);
  text += "\n\n" + every_run_text(comparison) + failed_runs_text(comparison);
  if (!comparison.description.empty())
    text += "\n" + wrapped(comparison.scenario + ": " + comparison.description, 0) + "\n";
  return text;
}

}  // namespace evaclab
