#include <fmt/core.h>

#include <algorithm>

#include "harness/reports/text/text.hpp"
#include "harness/support/values.hpp"

namespace evaclab {
namespace {

std::string goal_text(const Search& search) {
  std::vector<std::string> limits(search.limits.size());
  std::ranges::transform(search.limits, limits.begin(), &Limit::text);
  const bool rate = search.find == Sought::Rate;
  if (limits.empty()) return rate ? "is sustained" : "is enough";
  return (rate ? "is sustained and holds " : "holds ") + joined(limits, " and ");
}

std::string answer_sentence(const Search& search, const Answer& answer) {
  if (answer.curve.empty()) return "No trial finished.";
  if (!answer.found) {
    return fmt::format("No {} from {} to {} {}.", name_of(search.find),
                       sought_text(search.find, answer.curve.front().value),
                       sought_text(search.find, answer.curve.back().value), goal_text(search));
  }
  std::string text = fmt::format(
      "The {} that {} is {}{}.", search.find == Sought::Rate ? "highest rate" : "smallest heap",
      goal_text(search), sought_text(search.find, answer.found),
      answer.bounded ? "" : ", of those tried: the search met no failure");
  if (answer.score && answer.score->value) {
    text +=
        fmt::format(" The five-limit score is {}.", sought_text(search.find, answer.score->value));
  }
  return text;
}

/// Those that the limits name come first.
std::vector<Metric> curve_columns(const Search& search) {
  std::vector<Metric> metrics;
  for (const Limit& limit : search.limits) add_once(metrics, limit.metric);
  using namespace metric;
  for (const Metric usual : {kThroughput, kLatencyP99, kPauseMax, kDegeneratedCycles})
    add_once(metrics, usual);
  // A Java program serves no requests that evaclab sees.
  if (!search.arms.front().config.rate) {
    std::ranges::replace(metrics, kThroughput, kRunSeconds);
    std::ranges::replace(metrics, kLatencyP99, kGcCpu);
  }
  return metrics;
}

std::string score_line(const Score& score) {
  std::vector<std::string> parts;
  parts.reserve(score.rates.size());
  for (const auto& [p99, rate] : score.rates) {
    parts.push_back(format_seconds(p99) + ": " + sought_text(Sought::Rate, rate));
  }
  return wrapped("Highest rates by limit on latency.p99, " + joined(parts, "; "), 2) + "\n";
}

Table curve_table(const Search& search, const Answer& answer) {
  const std::vector<Metric> metrics = curve_columns(search);
  Table rows = {{std::string(name_of(search.find)), "held"}};
  for (const Metric metric : metrics) rows.front().push_back(metric.name());
  for (const CurvePoint& point : answer.curve) {
    rows.push_back({sought_text(search.find, point.value),
                    fmt::format("{} of {}", point.passed, point.trials)});
    for (const Metric metric : metrics) rows.back().push_back(metric.format(point.metrics[metric]));
    rows.back().push_back(point.value == answer.found ? "<- found" : point.failure);
  }
  return rows;
}

}  // namespace

std::string sought_text(Sought sought, std::optional<double> value) {
  if (!value) return "none";
  return sought == Sought::Rate ? format_number(*value) + " ops/s" : format_bytes(*value);
}

void put_into_words(Search& search) {
  std::vector<std::string> sentences;
  sentences.reserve(search.arms.size());
  for (std::size_t arm = 0; arm < search.arms.size(); ++arm) {
    sentences.push_back((search.varied.empty() ? "" : search.arms[arm].label + ": ") +
                        answer_sentence(search, search.answers[arm]));
  }
  search.verdict = joined(sentences, "\n");
  if (search.outcome == Outcome::Interrupted)
    search.notes.emplace_back("Interrupted: the answer is provisional.");
  add_notes_on_runs(search, std::vector<RunBrief>(search.trials.begin(), search.trials.end()),
                    search.notes);
}

std::string text_of(const Search& search) {
  std::string text = opening_text(search);
  for (std::size_t arm = 0; arm < search.arms.size(); ++arm) {
    const Answer& answer = search.answers[arm];
    const Table curve = curve_table(search, answer);
    text += "\n" + search.arms[arm].label + "\n" +
            columns(curve, std::string(curve.front().size(), 'r') + "l");
    if (answer.score) text += score_line(*answer.score);
  }
  for (const RunResult& trial : search.trials) {
    if (!is_broken(trial.outcome)) continue;
    text += fmt::format("\nA trial ended as {}. {}", name_of(trial.outcome), failure_text(trial));
  }
  return text;
}

}  // namespace evaclab
