#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "harness/reports/text/text.hpp"
#include "harness/support/values.hpp"

namespace evaclab {
namespace {

std::string drift_coverage_note(const Soak& soak) {
  EnumMap<Watched, unsigned> judged;
  for (const SoakCase& soaked : soak.cases) {
    for (const Drift& drift : soaked.drift) ++judged[drift.series];
  }
  return fmt::format(
      "Cases with enough samples to judge drift: {} for live size, {} for native memory, {} for "
      "pauses.{}",
      judged[Watched::Live], judged[Watched::Native], judged[Watched::Pause],
      judged[Watched::Live] > 0
          ? ""
          : " Live size needs five old or global marks: raise --case-duration.");
}

Table totals_table(const Soak& soak) {
  struct Totals {
    unsigned cases = 0;
    unsigned failed = 0;
    Metrics sums;
  };
  std::map<std::string, Totals> by_name;
  for (const SoakCase& soaked : soak.cases) {
    Totals& totals = by_name[soaked.name.value_or("")];
    ++totals.cases;
    if (soaked.outcome != Outcome::Ok) ++totals.failed;
    for (const auto& [metric, value] : soaked.metrics.values) totals.sums.values[metric] += value;
  }
  Table rows = {{"", "cases", "failed"}};
  for (const Metric metric : totalled_metrics())
    rows.front().push_back(split(metric->name, '.').back());
  for (const auto& [name, totals] : by_name) {
    rows.push_back({name, std::to_string(totals.cases), std::to_string(totals.failed)});
    for (const Metric metric : totalled_metrics())
      rows.back().push_back(metric.format(totals.sums[metric]));
  }
  return rows;
}

}  // namespace

std::string drift_text(const std::vector<Drift>& drifts) {
  constexpr EnumMap<Watched, std::string_view> kTitles{
      {"The live size", "Native memory", "The mean pause"}};
  std::vector<std::string> sentences;
  for (const Drift& drift : drifts) {
    if (!drift.drifts) continue;
    const Unit unit = drift.series == Watched::Pause ? Unit::Seconds : Unit::Size;
    sentences.push_back(
        fmt::format("{} rose steadily from {} to {} in {}.", kTitles[drift.series],
                    format_value(unit, drift.first), format_value(unit, drift.last),
                    format_seconds(drift.points.back().first - drift.points.front().first)));
  }
  return joined(sentences, " ");
}

void put_into_words(Soak& soak) {
  std::map<Outcome, unsigned> failures;
  for (const SoakCase& soaked : soak.cases) {
    if (soaked.outcome != Outcome::Ok) ++failures[soaked.outcome];
  }
  std::vector<std::string> counts;
  counts.reserve(failures.size());
  for (const auto& [outcome, count] : failures)
    counts.push_back(fmt::format("{} {}", count, name_of(outcome)));
  if (const auto open = std::ranges::count(soak.cases, true, &SoakCase::unconfirmed_drift);
      open > 0) {
    counts.push_back(fmt::format("{} drift that there was no time to confirm", open));
  }

  const char* const without_failures =
      soak.outcome == Outcome::Interrupted ? "Interrupted" : "Passed";
  soak.verdict = fmt::format("{}: {} in {} and {}.", failures.empty() ? without_failures : "Failed",
                             counts.empty() ? "nothing wrong" : joined(counts, ", "),
                             counted(soak.cases.size(), "case"), format_seconds(soak.seconds));
  soak.notes.push_back(drift_coverage_note(soak));
  for (const SoakCase& soaked : soak.cases) {
    if (soaked.config.unverified) add_once(soak.notes, *soaked.config.unverified);
  }
  if (soak.simulated) soak.notes.emplace_back("The cases were simulated.");
}

std::string text_of(const Soak& soak) {
  std::string text = opening_text(soak) + "\n" + columns(totals_table(soak), "lr");
  for (const SoakCase& soaked : soak.cases) {
    if (soaked.outcome == Outcome::Ok && !soaked.unconfirmed_drift) continue;
    text +=
        failed_run_text(soaked.name.value_or(""), soaked,
                        soaked.unconfirmed_drift ? "unconfirmed drift" : name_of(soaked.outcome));
  }
  return text;
}

}  // namespace evaclab
