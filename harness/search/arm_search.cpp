#include "harness/search/arm_search.hpp"

#include <algorithm>
#include <cmath>

#include "harness/documents/saved.hpp"
#include "harness/experiments/arms.hpp"
#include "harness/options/host.hpp"
#include "harness/statistics/summary.hpp"
#include "harness/text/errors.hpp"
#include "heap/contract/settings.hpp"

namespace evaclab {
namespace {

constexpr std::uint64_t kDefaultRepeats = 3;
constexpr std::array kScoreLimits = {"latency.p99<=10ms", "latency.p99<=25ms", "latency.p99<=50ms",
                                     "latency.p99<=75ms", "latency.p99<=100ms"};
/// The share of what was due by which a run may end behind and still have sustained its rate.
constexpr double kSustainedBacklog = 0.02;

SearchRange rate_range(const Config& config) {
  const auto given = config.get<double>("rate");
  const double start = given > 0 ? given : config.workload().default_rate(config.parameters());
  // A power of two, so that every rate has a short, exact spelling.
  const double grain = std::exp2(std::floor(std::log2(start / 1024)));
  const double whole_grain = start >= 100 ? std::max(1.0, grain) : grain;
  const double most = std::get<double>(find_option("rate")->domain.most.value());
  return {start, std::ceil(start / 64 / whole_grain) * whole_grain, std::min(most, start * 65536),
          whole_grain};
}

SearchRange heap_range(const Config& config) {
  const auto start = config.get<Bytes>("heap");
  const Bytes grain =
      std::max(config.given("region-size") ? config.get<Bytes>("region-size") : Bytes(),
               start >= 64_MiB ? 1_MiB : 64_KiB);
  const Bytes most = std::max(start, std::min({start * 16, kLargestHeap, host_memory() / 2}));
  return {start.as_double(), grain.as_double(), std::floor(most / grain) * grain.as_double(),
          grain.as_double(), /*higher_is_harder=*/false};
}

bool sustained_its_rate(const Json& result) {
  const Json& config = result.at("config");
  if (!config.value("ops", Json()).is_null()) {
    // Fixed work is never missed; it takes longer instead.
    const double rate = config.at("rate");
    return metric_of(result, "ops.per-second") >= rate * (1 - kSustainedBacklog);
  }
  const double missed = metric_of(result, "ops.missed").value_or(0);
  const double due = missed + metric_of(result, "ops.count").value_or(0);
  return missed <= std::max(kSustainedBacklog * due, config.at("threads").get<double>());
}

Json or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

}  // namespace

ArmSearch::ArmSearch(Config config, const Config& baseline)
    : config_(std::move(config)), baseline_(&baseline), sought_(config_.get<Sought>("find")) {
  SearchRange range = sought_ == Sought::Rate ? rate_range(config_) : heap_range(config_);
  range.precision = config_.get<double>("precision") / 100;
  const EdgeSearch search(
      range, static_cast<unsigned>(config_.find<std::uint64_t>("runs").value_or(kDefaultRepeats)));

  goals_.push_back({{}, search});
  for (const std::string& text : config_.all("limit")) {
    goals_.front().limits.push_back(Limit::parse(text));
  }
  if (sought_ == Sought::Rate && config_.workload().name == "warehouse") {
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
  const Value value =
      sought_ == Sought::Rate ? Value(trial.value) : Bytes(static_cast<std::uint64_t>(trial.value));
  try {
    return Config(config_.choices()
                      .with(std::string(name_of(sought_)), spell(value))
                      .with("seed", std::to_string(seed_of_run(config_, trial.repeat))),
                  baseline_);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

void ArmSearch::record(EdgeSearch::Trial trial, Json result) {
  results_[trial.value].push_back(std::move(result));
}

std::string ArmSearch::shortfall(const Json& result, const std::vector<Limit>& limits) const {
  if (result.is_null()) return "no such run can be made";
  if (!completed(result)) return result.at("outcome");
  if (sought_ == Sought::Rate && !sustained_its_rate(result)) return "not sustained";
  for (const Limit& limit : limits) {
    const std::optional<double> value =
        value_to_judge(result.at("metrics").get<Metrics>(), limit.metric);
    if (!value) return limit.metric + " was not measured";
    if (!limit.holds(*value)) return "breaks " + limit.text;
  }
  return "";
}

Json ArmSearch::curve_point(double value, const std::vector<Json>& results) const {
  std::size_t passed = 0;
  std::string failure;
  for (const Json& result : results) {
    const std::string why = shortfall(result, goals_.front().limits);
    if (why.empty()) ++passed;
    if (failure.empty()) failure = why;
  }
  Json medians = Json::object();
  for (const Metric& metric : metric_catalogue()) {
    // What a limit judges is shown however few samples it has.
    const bool limited = std::ranges::count(goals_.front().limits, metric.name, &Limit::metric) > 0;
    std::vector<double> values;
    for (const Json& result : results) {
      if (result.is_null() || !completed(result)) continue;
      const auto sample = limited ? metric_of(result, metric.name) : sample_of(result, metric.name);
      if (sample) values.push_back(*sample);
    }
    if (!values.empty()) medians[metric.name] = median_of(values).value;
  }
  return {{"value", value},     {"trials", results.size()},
          {"passed", passed},   {"holds", 2 * passed > results.size()},
          {"failure", failure}, {"metrics", medians}};
}

Json ArmSearch::score() const {
  Json entries = Json::array();
  std::vector<double> rates;
  for (const Goal& goal : std::span(goals_).subspan(1)) {
    const std::optional<double> rate = goal.search.found();
    entries.push_back({{"p99", goal.limits.front().bound}, {"rate", or_null(rate)}});
    if (rate) rates.push_back(*rate);
  }
  const bool complete = rates.size() == entries.size();
  return {{"value", complete ? Json(geometric_mean_of(rates)) : Json()}, {"rates", entries}};
}

void ArmSearch::describe(Json& arm, Json& trials) const {
  const Goal& goal = goals_.front();
  arm["found"] = or_null(goal.search.found());
  arm["bounded"] = goal.search.met_a_failure();
  if (goals_.size() > 1) arm["score"] = score();
  arm["curve"] = Json::array();
  arm["trials"] = Json::array();
  for (const auto& [value, results] : results_) {
    arm["curve"].push_back(curve_point(value, results));
    for (const Json& result : results) {
      if (result.is_null()) continue;
      arm["trials"].push_back({{"value", value},
                               {"holds", shortfall(result, goal.limits).empty()},
                               {"seed", result.at("config").at("seed")}});
      trials.push_back(result);
      trials.back()["name"] = arm["label"];
    }
  }
}

}  // namespace evaclab
