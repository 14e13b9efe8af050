#include <algorithm>

#include "harness/model/json/documents.hpp"
#include "harness/reports/tables/runs.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

std::string text_cell(std::string text) {
  // A spreadsheet would take it for a formula.
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  return '"' + replaced(text, "\"", "\"\"") + '"';
}

std::string value_cell(const RecordedValue* value) {
  if (value == nullptr || std::holds_alternative<std::monostate>(*value)) return "";
  const auto* const text = std::get_if<std::string>(value);
  return text_cell(text != nullptr ? *text : json_text(*value));
}

/// What tells one run from another, apart from the seed.
std::vector<std::string> setting_columns(std::span<const Document> documents) {
  std::vector<std::string> names;
  for (const Document& document : documents) {
    if (const Plan* const plan = plan_of(document)) {
      for (const std::string& name : plan->varied) add_once(names, name);
    }
    if (const auto* search = std::get_if<Search>(&document))
      add_once(names, std::string(name_of(search->find)));
    if (std::holds_alternative<Soak>(document)) add_once(names, std::string("workload"));
  }
  return names;
}

std::string setting_cell(const Document& document, const RunEntry& entry, const std::string& name) {
  if (const Plan* const plan = plan_of(document)) {
    const auto arm = std::ranges::find(plan->arms, entry.group, &ArmPlan::label);
    if (arm != plan->arms.end() && arm->values.find(name) != nullptr)
      return text_cell(*arm->values.find(name));
  }
  return value_cell(entry.run.config.options.find(name));
}

}  // namespace

std::vector<RunEntry> runs_in(const Document& document) {
  std::vector<RunEntry> entries;
  const auto add_named = [&](const auto& runs) {
    for (const RunBrief& run : runs) entries.push_back({run.name.value_or(""), run});
  };
  std::visit(Overloaded{[&](const RunResult& run) {
                          const bool of_log = run.is_log_alone();
                          entries.push_back(
                              {of_log ? joined(run.log->extent.files, " ") : run.config.workload,
                               run, !of_log});
                        },
                        [&](const Search& search) { add_named(search.trials); },
                        [&](const Soak& soak) { add_named(soak.cases); },
                        [&](const Comparison& comparison) {
                          for (std::size_t arm = 0; arm < comparison.arms.size(); ++arm) {
                            for (const auto& [seed, run] : comparison.runs[arm])
                              entries.push_back({comparison.arms[arm].label, run});
                          }
                        }},
             document);
  return entries;
}

std::string csv_text(std::span<const Document> documents) {
  const std::vector<std::string> settings = setting_columns(documents);
  std::vector<std::string> cells = {"arm", "seed", "outcome", "simulated"};
  for (const std::string& name : settings) cells.push_back(text_cell(name));
  for (const Metric metric : Metric::all()) cells.push_back(metric.name());
  std::string text = joined(cells, ",") + ",command\n";

  for (const Document& document : documents) {
    for (const RunEntry& entry : runs_in(document)) {
      const RunBrief& run = entry.run;
      cells = {text_cell(entry.group), entry.has_seed ? std::to_string(run.config.seed) : "",
               std::string(name_of(run.outcome)), json_text(run.simulated)};
      for (const std::string& name : settings) cells.push_back(setting_cell(document, entry, name));
      for (const Metric metric : Metric::all()) {
        const std::optional<double> value = run.metrics[metric];
        cells.push_back(value ? json_text(recorded_value(metric, *value)) : "");
      }
      text += joined(cells, ",") + "," + text_cell(run.command) + "\n";
    }
  }
  return text;
}

}  // namespace evaclab
