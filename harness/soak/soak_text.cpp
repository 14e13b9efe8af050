#include "harness/soak/soak_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "harness/documents/publish.hpp"
#include "harness/documents/saved.hpp"
#include "harness/run/interruption.hpp"
#include "harness/text/strings.hpp"
#include "harness/text/values.hpp"

namespace evaclab {
namespace {

constexpr std::array kTotalledMetrics = {"cycles.young",  "cycles.old",         "cycles.mixed",
                                         "cycles.global", "cycles.degenerated", "cycles.full"};

std::string drift_coverage_note(const Json& cases) {
  std::map<std::string, unsigned> judged;
  for (const Json& entry : cases) {
    for (const Json& drift : entry["drift"]) ++judged[drift["series"]];
  }
  return fmt::format(
      "Cases with enough samples to judge drift: {} for live size, {} for native memory, {} for "
      "pauses.{}",
      judged["live"], judged["native"], judged["pause"],
      judged["live"] > 0 ? ""
                         : " Live size needs five old or global marks: raise --case-duration.");
}

std::string totals_table(const Json& cases) {
  std::map<std::string, std::vector<const Json*>> by_name;
  for (const Json& entry : cases) by_name[entry.at("name")].push_back(&entry);
  std::vector<std::vector<std::string>> rows = {{"", "cases", "failed"}};
  for (const std::string metric : kTotalledMetrics) rows[0].push_back(split(metric, '.').back());
  for (const auto& [name, entries] : by_name) {
    const auto failed = std::ranges::count_if(
        entries, [](const Json* e) { return saved_outcome(*e) != Outcome::Ok; });
    std::vector<std::string> row = {name, std::to_string(entries.size()), std::to_string(failed)};
    for (const char* metric : kTotalledMetrics) {
      double total = 0;
      for (const Json* entry : entries) total += metric_of(*entry, metric).value_or(0);
      row.push_back(format_number(total));
    }
    rows.push_back(row);
  }
  return columns(rows, "lr");
}

}  // namespace

void abridge_case(Json& entry) {
  Json counts = Json::object();
  for (const char* metric : kTotalledMetrics) counts[metric] = metric_of(entry, metric).value_or(0);
  entry["metrics"] = counts;
  entry["config"] = {{"workload", entry["workload"]}, {"seed", entry["seed"]}};
  entry.erase("limits");
  for (Json& drift : entry["drift"]) drift["points"].clear();
}

void conclude_soak(Json& document) {
  // Adding a key moves the others, so none is added while `cases` is in use.
  document.update({{"outcome", ""}, {"verdict", ""}, {"notes", Json::array()}});
  const Json& cases = document["cases"];
  Outcome worst = Outcome::Ok;
  std::map<std::string, unsigned> failures;
  unsigned unconfirmed = 0;
  for (const Json& entry : cases) {
    if (entry.contains("unconfirmed-drift")) ++unconfirmed;
    worst = worse_of(worst, saved_outcome(entry));
    if (saved_outcome(entry) != Outcome::Ok) ++failures[entry["outcome"]];
  }
  std::vector<std::string> counts;
  counts.reserve(failures.size());
  for (const auto& [outcome, count] : failures)
    counts.push_back(fmt::format("{} {}", count, outcome));

  if (unconfirmed > 0) {
    counts.push_back(fmt::format("{} drift that there was no time to confirm", unconfirmed));
  }

  const char* word = !failures.empty() ? "Failed" : interruption() ? "Interrupted" : "Passed";
  document["outcome"] = name_of(interruption() ? Outcome::Interrupted : worst);
  document["verdict"] = fmt::format(
      "{}: {} in {} case{} and {}.", word, counts.empty() ? "nothing wrong" : joined(counts, ", "),
      cases.size(), cases.size() == 1 ? "" : "s", format_seconds(document["seconds"]));
  document["notes"] = Json::array({drift_coverage_note(cases)});
  if (document["simulated"] == true) document["notes"].push_back("The cases were simulated.");
}

std::string soak_text(const Json& document) {
  std::string text = opening_text(document) + "\n" + totals_table(document.at("cases"));
  for (const Json& entry : document.at("cases")) {
    const bool unconfirmed = entry.contains("unconfirmed-drift");
    if (saved_outcome(entry) == Outcome::Ok && !unconfirmed) continue;
    text += fmt::format("\n{}, seed {}: {}. {}", entry.at("name").get<std::string>(),
                        to_text(entry.at("seed")),
                        unconfirmed ? "unconfirmed drift" : entry.at("outcome").get<std::string>(),
                        failure_text(entry));
  }
  return text;
}

}  // namespace evaclab
