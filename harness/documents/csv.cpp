#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/documents/saved.hpp"
#include "harness/documents/tables.hpp"
#include "harness/text/strings.hpp"

namespace evaclab {
namespace {

std::string csv_cell(const Json& value) {
  if (value.is_null()) return "";
  std::string text = value.is_string() ? value.get<std::string>() : to_text(value);
  // A spreadsheet would take it for a formula.
  if (value.is_string() && text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string csv_line(const std::vector<Json>& values) {
  std::vector<std::string> cells(values.size());
  std::ranges::transform(values, cells.begin(), csv_cell);
  return joined(cells, ",") + "\n";
}

/// What tells one run from another, apart from the seed.
std::vector<std::string> setting_columns(const std::vector<Json>& documents) {
  std::vector<std::string> names;
  for (const Json& document : documents) {
    auto own = document.value("varied", std::vector<std::string>());
    if (document.contains("find")) own.push_back(document["find"]);
    if (kind_of(document) == "soak") own.emplace_back("workload");
    for (const std::string& name : own) {
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

Json setting_of(const Json& document, const RunEntry& run, const std::string& name) {
  if (document.contains("arms")) {
    for (const Json& arm : document["arms"]) {
      if (arm.at("label") == run.group && arm.at("values").contains(name)) {
        return arm["values"][name];
      }
    }
  }
  return run.result->at("config").value(name, Json());
}

}  // namespace

std::vector<RunEntry> runs_in(const Json& document) {
  const std::string kind = kind_of(document);
  if (kind == "run") return {{document.at("config").value("workload", kind), &document}};
  std::vector<RunEntry> runs;
  if (kind == "compare") {
    for (const Json& arm : document.at("arms")) {
      for (const Json& result : arm.at("runs")) runs.push_back({arm.at("label"), &result});
    }
  } else {
    for (const Json& result : document.at(kind == "soak" ? "cases" : "trials")) {
      runs.push_back({result.at("name"), &result});
    }
  }
  return runs;
}

std::string csv_text(const std::vector<Json>& documents) {
  const std::vector<std::string> settings = setting_columns(documents);
  std::vector<Json> header = {"arm", "seed", "outcome", "simulated"};
  header.insert(header.end(), settings.begin(), settings.end());
  for (const Metric& metric : metric_catalogue()) header.emplace_back(metric.name);
  header.emplace_back("command");

  std::string text = csv_line(header);
  for (const Json& document : documents) {
    for (const RunEntry& run : runs_in(document)) {
      const Json& result = *run.result;
      std::vector<Json> row = {run.group, result.at("config").at("seed"), result.at("outcome"),
                               result.at("simulated")};
      for (const std::string& name : settings) row.push_back(setting_of(document, run, name));
      const Json metrics = result.value("metrics", Json::object());
      for (const Metric& metric : metric_catalogue()) {
        row.push_back(metrics.value(metric.name, Json()));
      }
      row.push_back(result.at("command"));
      text += csv_line(row);
    }
  }
  return text;
}

}  // namespace evaclab
