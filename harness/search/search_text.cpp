#include "harness/search/search_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/documents/publish.hpp"
#include "harness/documents/saved.hpp"
#include "harness/metrics/limit.hpp"
#include "harness/text/strings.hpp"
#include "harness/text/values.hpp"

namespace evaclab {
namespace {

std::string goal_text(const Json& document) {
  const auto limits = document.at("limits").get<std::vector<std::string>>();
  const bool rate = document.at("find") == "rate";
  if (limits.empty()) return rate ? "is sustained" : "is enough";
  return (rate ? "is sustained and holds " : "holds ") + joined(limits, " and ");
}

std::string answer_sentence(const Json& document, const Json& arm) {
  const std::string sought = document.at("find");
  const Json& curve = arm.at("curve");
  if (curve.empty()) return "No trial finished.";
  if (arm.at("found").is_null()) {
    return fmt::format("No {} from {} to {} {}.", sought,
                       sought_text(document, curve.front().at("value")),
                       sought_text(document, curve.back().at("value")), goal_text(document));
  }
  std::string text =
      fmt::format("The {} that {} is {}{}.", sought == "rate" ? "highest rate" : "smallest heap",
                  goal_text(document), sought_text(document, arm["found"]),
                  arm.at("bounded") == true ? "" : ", of those tried: the search met no failure");
  if (arm.contains("score") && !arm["score"].at("value").is_null()) {
    text +=
        fmt::format(" The five-limit score is {}.", sought_text(document, arm["score"]["value"]));
  }
  return text;
}

/// Those that the limits name come first.
std::vector<std::string> curve_columns(const Json& document) {
  std::vector<std::string> wanted;
  for (const std::string limit : document.at("limits"))
    wanted.push_back(Limit::parse(limit).metric);
  wanted.insert(wanted.end(), {"ops.per-second", "latency.p99", "pause.max", "cycles.degenerated"});
  std::vector<std::string> names;
  for (const std::string& name : wanted) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

std::string curve_table(const Json& document, const Json& arm) {
  const std::vector<std::string> names = curve_columns(document);
  std::vector<std::vector<std::string>> rows = {{document.at("find"), "held"}};
  rows[0].insert(rows[0].end(), names.begin(), names.end());
  for (const Json& point : arm.at("curve")) {
    std::vector<std::string> row = {
        sought_text(document, point.at("value")),
        fmt::format("{} of {}", to_text(point.at("passed")), to_text(point.at("trials")))};
    for (const std::string& name : names) {
      const std::optional<double> value = metric_of(point, name);
      row.push_back(value ? format_value(metric_named(name).unit, *value) : "-");
    }
    row.push_back(point["value"] == arm.at("found") ? "<- found" : point.value("failure", ""));
    rows.push_back(row);
  }
  return columns(rows, std::string(rows[0].size(), 'r') + "l");
}

std::string score_line(const Json& document, const Json& score) {
  std::vector<std::string> parts;
  for (const Json& entry : score.at("rates")) {
    parts.push_back(
        fmt::format("{}: {}", format_seconds(entry.at("p99")),
                    entry.at("rate").is_null() ? "none" : sought_text(document, entry["rate"])));
  }
  return wrapped("Highest rates by limit on latency.p99, " + joined(parts, "; "), 2) + "\n";
}

}  // namespace

std::string sought_text(const Json& document, double value) {
  return document.at("find") == "rate" ? format_number(value) + " ops/s" : format_bytes(value);
}

std::string search_verdict(const Json& document) {
  std::vector<std::string> sentences;
  for (const Json& arm : document.at("arms")) {
    const std::string label = arm.at("label");
    sentences.push_back((arm.at("values").empty() ? "" : label + ": ") +
                        answer_sentence(document, arm));
  }
  return joined(sentences, "\n");
}

std::string search_text(const Json& document) {
  std::string text = opening_text(document);
  for (const Json& arm : document.at("arms")) {
    text += "\n" + arm.at("label").get<std::string>() + "\n" + curve_table(document, arm);
    if (arm.contains("score")) text += score_line(document, arm["score"]);
  }
  for (const Json& trial : document.at("trials")) {
    if (exit_status(saved_outcome(trial)) != ExitStatus::Broken) continue;
    text += fmt::format("\nA trial ended as {}. {}", name_of(saved_outcome(trial)),
                        failure_text(trial));
  }
  return text;
}

}  // namespace evaclab
