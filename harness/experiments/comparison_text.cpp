#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "harness/documents/publish.hpp"
#include "harness/documents/saved.hpp"
#include "harness/experiments/wording.hpp"
#include "harness/text/strings.hpp"
#include "harness/text/values.hpp"

namespace evaclab {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

/// "3.2 in 8/10": the mean, and for a count the runs that had any. Without pairs there is no
/// change to agree with, and the arm's own runs give the mean.
std::string mean_cell(const Json* comparison, const char* side, const Json& arm,
                      const Metric& metric) {
  if (comparison == nullptr || comparison->at("pairs") == 0) {
    if (!arm["summary"].contains(metric.name)) return "-";
    return format_value(metric.unit, arm["summary"][metric.name]["mean"]);
  }
  const std::size_t eventful = comparison->at("eventful")[side];
  const std::size_t pairs = comparison->at("pairs");
  const bool in_some = metric.unit == Unit::Count && eventful > 0 && eventful < pairs;
  return mean_text(*comparison, side) + (in_some ? fmt::format(" in {}/{}", eventful, pairs) : "");
}

std::string change_cell(const Json* comparison) {
  if (comparison == nullptr || comparison->at("pairs") == 0) return "-";
  std::string estimate = change_text(*comparison, "estimate");
  if (comparison->at("low") == comparison->at("high")) return estimate;
  return fmt::format("{} [{}, {}]", estimate, change_text(*comparison, "low"),
                     change_text(*comparison, "high"));
}

std::string verdict_cell(const Json* comparison) {
  if (comparison == nullptr) return "";
  return comparison->at("verdict").get<std::string>() +
         (comparison->contains("too-few-events") ? " (too rare)" : "");
}

std::string overview_table(const Json& document) {
  const Metric& metric = metric_named(document["metric"].get<std::string>());
  const Json& arms = document["arms"];
  TextRows rows = {{metric.name, arms[0]["label"], "this arm", "change", "p (Holm)", "verdict"}};
  for (auto arm = arms.begin() + 1; arm != arms.end(); ++arm) {
    const Json* comparison = find_comparison(document, *arm, metric.name);
    rows.push_back({arm->at("label"), mean_cell(comparison, "baseline", arms[0], metric),
                    mean_cell(comparison, "arm", *arm, metric), change_cell(comparison),
                    p_text(*comparison), verdict_cell(comparison)});
  }
  return columns(rows);
}

std::string arm_table(const Json& document, const Json& arm) {
  const Json& baseline = document["arms"][0];
  TextRows rows = {{"", baseline["label"], arm["label"], "change", ""}};
  for (const std::string name : document["shown"]) {
    const Metric& metric = metric_named(name);
    const Json* comparison = find_comparison(document, arm, name);
    rows.push_back({document["metric"] == name ? name + " *" : name,
                    mean_cell(comparison, "baseline", baseline, metric),
                    mean_cell(comparison, "arm", arm, metric), change_cell(comparison),
                    verdict_cell(comparison)});
  }
  return columns(rows);
}

std::string every_run_text(const Json& document) {
  const Metric& metric = metric_named(document["metric"].get<std::string>());
  std::string text = fmt::format("{} in every run, by seed:\n", metric.name);
  for (const Json& arm : document["arms"]) {
    std::vector<std::string> cells;
    for (const Json& run : arm["runs"]) {
      const std::optional<double> value = sample_of(run, metric.name);
      std::string cell = value ? format_value(metric.unit, *value) : "-";
      if (saved_outcome(run) == Outcome::Limit) cell += " (limit)";
      cells.push_back(completed(run) ? cell : run["outcome"].get<std::string>());
    }
    text += "  " + wrapped(arm["label"].get<std::string>() + ": " + joined(cells, ", "), 4) + "\n";
  }
  return text;
}

/// The first of each outcome in each arm.
std::string failed_runs_text(const Json& document) {
  std::string text;
  for (const Json& arm : document["arms"]) {
    std::map<Outcome, unsigned> seen;
    for (const Json& run : arm["runs"]) {
      if (saved_outcome(run) == Outcome::Ok || seen[saved_outcome(run)]++ > 0) continue;
      text += fmt::format("\n{}, seed {}: {}. {}", arm["label"].get<std::string>(),
                          to_text(run["config"]["seed"]), name_of(saved_outcome(run)),
                          failure_text(run));
    }
  }
  return text;
}

}  // namespace

const Json* find_comparison(const Json& document, const Json& arm, const std::string& metric) {
  for (const Json& comparison : document["comparisons"]) {
    if (comparison["arm"] == arm["label"] && comparison["metric"] == metric) return &comparison;
  }
  return nullptr;
}

std::string change_text(const Json& comparison, const char* key) {
  const double change = comparison[key];
  if (comparison["scale"] == "ratio") {
    if (change >= 2) return "x" + format_number(change);
    const double percent = 100 * (change - 1);
    return fmt::format("{:+.{}f}%", percent, std::abs(percent) < 10 || percent < -99 ? 1 : 0);
  }
  if (change == 0) return "0";
  const Metric& metric = metric_named(comparison["metric"].get<std::string>());
  return (change < 0 ? "-" : "+") + format_value(metric.unit, std::abs(change));
}

std::string mean_text(const Json& comparison, const char* side) {
  return format_value(metric_named(comparison["metric"].get<std::string>()).unit,
                      comparison["means"][side]);
}

std::string p_text(const Json& comparison) {
  return fmt::format("{:.2g}", comparison["p"].get<double>());
}

std::string comparison_text(const Json& document) {
  const Json& arms = document["arms"];
  std::string text = opening_text(document) + "\n";
  if (arms.size() > 2) text += overview_table(document) + "\n";
  for (std::size_t arm = 1; arm < arms.size(); ++arm) text += arm_table(document, arms[arm]) + "\n";
  text += wrapped(fmt::format("Means over up to {} pairs of runs, geometric where the change is a "
                              "ratio, and the change between them with its 95% interval. "
                              "* decides the verdict; the other metrics are exploratory.",
                              document["seeds"].size()),
                  0);
  text += "\n\n" + every_run_text(document) + failed_runs_text(document);
  if (const std::string about = document.value("description", ""); !about.empty()) {
    text += "\n" + wrapped(document["scenario"].get<std::string>() + ": " + about, 0) + "\n";
  }
  return text;
}

}  // namespace evaclab
