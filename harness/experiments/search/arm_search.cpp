#include "harness/experiments/search/arm_search.hpp"

#include <algorithm>
#include <cmath>

#include "harness/statistics/summary.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/host.hpp"

namespace evaclab {
namespace {

constexpr unsigned kDefaultRepeats = 3;
constexpr std::array kScoreLimits = {"latency.p99<=10ms", "latency.p99<=25ms", "latency.p99<=50ms",
                                     "latency.p99<=75ms", "latency.p99<=100ms"};
/// The share of what was due by which a run may end behind and still have sustained its rate.
constexpr double kSustainedBacklog = 0.02;

SearchRange rate_range(const Config& config) {
  const double start = config.scheduled_rate();
  // A power of two, so that every rate has a short, exact spelling.
  const double grain = std::exp2(std::floor(std::log2(start / 1024)));
  const double whole_grain = start >= 100 ? std::max(1.0, grain) : grain;
  return {start, std::ceil(start / 64 / whole_grain) * whole_grain,
          std::min(kHighestRate, start * 65536), whole_grain};
}

SearchRange heap_range(const Config& config) {
  const Bytes start = config->heap;
  const Bytes grain =
      std::max(config.given(&Settings::region_size) ? config->region_size.bytes() : Bytes(),
               start >= 64_MiB ? 1_MiB : 64_KiB);
  const Bytes most = std::max(
      start, std::min(start * 16, std::min(kLargestHeap, host_memory() / 2) * config->scale));
  return {start.as_double(), grain.as_double(), std::floor(most / grain) * grain.as_double(),
          grain.as_double(), /*higher_is_harder=*/false};
}

}  // namespace

ArmSearch::ArmSearch(Config config) : config_(std::move(config)) {
  SearchRange range = config_->find == Sought::Rate ? rate_range(config_) : heap_range(config_);
  range.precision = config_->precision / 100;
  const EdgeSearch search(range, config_->runs.value_or(kDefaultRepeats));

  goals_.push_back({config_->limits, search});
  if (config_->find == Sought::Rate && config_->workload == "warehouse") {
    for (const char* text : kScoreLimits) goals_.push_back({{Limit::parse(text)}, search});
  }
}

std::optional<EdgeSearch::Trial> ArmSearch::next() {
  for (Goal& goal : goals_) {
    while (const std::optional<EdgeSearch::Trial> trial = goal.search.next()) {
      const auto known = results_.find(trial->value);
      if (known == results_.end() || known->second.size() <= trial->repeat) return trial;
      goal.search.record(trial->value,
                         shortfall(known->second[trial->repeat], goal.limits).empty());
    }
  }
  return std::nullopt;
}

std::optional<Config> ArmSearch::config_of(EdgeSearch::Trial trial) const {
  const Choices choices = config_.asked().with(&Settings::seed, config_->seed + trial.repeat);
  try {
    return Config(
        config_->find == Sought::Rate
            ? choices.with(&Settings::rate, trial.value)
            : choices.with(&Settings::heap, Bytes(static_cast<std::uint64_t>(trial.value))),
        &config_);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

void ArmSearch::record(EdgeSearch::Trial trial, std::optional<RunResult> result) {
  results_[trial.value].push_back(std::move(result));
}

bool ArmSearch::sustained_its_rate(const RunResult& result) const {
  if (config_->ops) {
    // Fixed work is never missed; it takes longer instead.
    return result.metrics[metric::kThroughput] >=
           result.config.rate.value() * (1 - kSustainedBacklog);
  }
  const double missed = result.metrics[metric::kOpsMissed].value_or(0);
  const double due = missed + result.metrics[metric::kOpsCount].value_or(0);
  return missed <= std::max<double>(kSustainedBacklog * due, config_->threads);
}

std::string ArmSearch::shortfall(const std::optional<RunResult>& result,
                                 const std::vector<Limit>& limits) const {
  if (!result) return "no such run can be made";
  if (!result->completed()) return std::string(name_of(result->outcome));
  if (config_->find == Sought::Rate && !sustained_its_rate(*result)) return "not sustained";
  for (const Limit& limit : limits) {
    if (limit.holds(result->metrics)) continue;
    return result->metrics.judged(limit.metric) ? "breaks " + limit.text
                                                : limit.metric.name() + " was not measured";
  }
  return "";
}

CurvePoint ArmSearch::curve_point(double value, const Results& results) const {
  const std::vector<Limit>& limits = goals_.front().limits;
  CurvePoint point{.value = value, .trials = results.size()};
  std::map<Metric, std::vector<double>> samples;
  for (const std::optional<RunResult>& result : results) {
    const std::string why = shortfall(result, limits);
    if (why.empty()) ++point.passed;
    if (point.failure.empty()) point.failure = why;
    if (!result || !result->completed()) continue;
    for (const auto& [metric, sample] : result->metrics.values) {
      // What a limit judges is shown however few samples it has.
      if (result->sample(metric) || std::ranges::count(limits, metric, &Limit::metric) > 0) {
        samples[metric].push_back(sample);
      }
    }
  }
  point.holds = 2 * point.passed > point.trials;
  for (const auto& [metric, values] : samples) point.metrics.set(metric, median_of(values).value);
  return point;
}

Score ArmSearch::score() const {
  Score score;
  std::vector<double> rates;
  for (const Goal& goal : std::span(goals_).subspan(1)) {
    score.rates.push_back({from_seconds(goal.limits.front().bound), goal.search.found()});
    if (goal.search.found()) rates.push_back(*goal.search.found());
  }
  if (rates.size() == score.rates.size()) score.value = geometric_mean_of(rates);
  return score;
}

Answer ArmSearch::answer() const {
  const Goal& goal = goals_.front();
  Answer answer{.found = goal.search.found(), .bounded = goal.search.met_a_failure()};
  if (goals_.size() > 1) answer.score = score();
  for (const auto& [value, results] : results_) {
    answer.curve.push_back(curve_point(value, results));
    for (const std::optional<RunResult>& result : results) {
      if (result)
        answer.trials.push_back(
            {value, shortfall(result, goal.limits).empty(), result->config.seed});
    }
  }
  return answer;
}

std::vector<RunResult> ArmSearch::trials() const {
  std::vector<RunResult> made;
  for (const auto& [value, results] : results_) {
    for (const std::optional<RunResult>& result : results) {
      if (result) made.push_back(*result);
    }
  }
  return made;
}

}  // namespace evaclab
