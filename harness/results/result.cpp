#include "harness/results/result.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/metrics/limit.hpp"
#include "harness/options/host.hpp"
#include "harness/results/advice.hpp"
#include "harness/results/sizing_hint.hpp"
#include "harness/text/strings.hpp"

namespace evaclab {
namespace {

std::string hexadecimal(std::uint64_t digest) { return fmt::format("{:016x}", digest); }

/// In the catalogue's order, and with whole numbers written as such.
Json metrics_json(const Metrics& metrics) {
  Json json = Json::object();
  for (const Metric& metric : metric_catalogue()) {
    const auto found = metrics.find(metric.name);
    if (found == metrics.end()) continue;
    const bool whole = metric.unit == Unit::Count || metric.unit == Unit::Size;
    json[metric.name] =
        whole ? Json(static_cast<std::uint64_t>(found->second)) : Json(found->second);
  }
  return json;
}

/// Stops where fewer than ten samples lie beyond, and ends with the maximum.
Json percentiles_json(const Histogram& times) {
  std::vector<std::pair<double, double>> curve;
  for (const double percent : {0.0, 25.0, 50.0, 75.0, 90.0, 95.0, 98.0, 99.0, 99.5, 99.8, 99.9,
                               99.95, 99.98, 99.99, 99.995, 99.998, 99.999, 99.9999}) {
    if (!percentile_is_meaningful(percent, static_cast<double>(times.count()))) break;
    curve.emplace_back(percent, to_seconds(times.percentile(percent)));
  }
  if (times.count() > 0) curve.emplace_back(100, to_seconds(times.max()));
  return curve;
}

Json operations_json(const WorkloadType& workload, const RequestLog::Totals& requests) {
  Json json = Json::object();
  for (std::size_t i = 0; i < requests.operations.size(); ++i) {
    const Histogram& latency = requests.operations[i];
    if (latency.count() == 0) continue;
    Json& operation = json[workload.operations[i]];
    operation["count"] = latency.count();
    for (const double percent : {50.0, 99.0, 99.9}) {
      operation[fmt::format("p{}", percent)] = to_seconds(latency.percentile(percent));
    }
    operation["max"] = to_seconds(latency.max());
  }
  return json;
}

Json stages_json(const Measurements& run) {
  const Instant window = run.window_start.value_or(run.latest).time;
  const Instant load = run.load_start.value_or(window);
  Json json;
  json["set-up"] = run.seconds_at(load);
  json["warm-up"] = to_seconds(window - load);
  json["measured"] = to_seconds(run.window_length());
  return json;
}

template <class Enum>
Json counts_json(const EnumMap<Enum, std::uint64_t>& counts) {
  Json json;
  for (const Enum key : all_of<Enum>()) json[name_of(key)] = counts[key];
  return json;
}

/// A broken limit decides the outcome only of a run that was otherwise fine.
void judge_limits(Json& result, const Config& config, const Metrics& metrics) {
  std::vector<std::string> broken;
  Json limits = Json::array();
  for (const std::string& text : config.all("limit")) {
    const Limit limit = Limit::parse(text);
    const auto value = metrics.find(limit.metric);
    const bool measured = value != metrics.end();
    Json& entry = limits.emplace_back();
    entry["limit"] = text;
    entry["value"] = measured ? Json(value->second) : Json();
    entry["holds"] = limit.holds(metrics);
    if (limit.holds(metrics)) continue;
    broken.push_back(fmt::format(
        "{} does not hold: it was {}", text,
        measured ? format_value(metric_named(limit.metric).unit, value->second) : "not measured"));
  }
  result["limits"] = std::move(limits);
  if (broken.empty() || outcome_of(result) != Outcome::Ok) return;
  result["outcome"] = name_of(Outcome::Limit);
  result["message"] = joined(broken, "\n");
}

std::string message_of(const Config& config, const Conclusion& conclusion) {
  const std::string hint = conclusion.outcome == Outcome::OutOfMemory ? sizing_hint(config) : "";
  return std::string(trimmed(conclusion.message + "\n" + hint));
}

void add_details(Json& result, const Config& config, const Evidence& evidence) {
  Measurements& run = evidence.measurements;
  result["causes"] = causes_json(config, run);
  result["stages"] = stages_json(run);
  if (run.window_start) result["window-start"] = run.seconds_at(run.window_start->time);
  result["before-window"] = metrics_json(run.unmeasured.metrics());
  result["operations"] = operations_json(config.workload(), evidence.requests);
  result["workload-figures"] = Json::object();
  for (const Figure& figure : evidence.conclusion.figures) {
    result["workload-figures"][figure.name] = figure.value;
  }
  result["rare-paths"] = counts_json(run.latest.counters.rare_paths);
  if (const auto& simulation = evidence.conclusion.simulation) {
    result["machine"]["cost-table"] = simulation->cost_table;
    result["simulated-work"] = counts_json(simulation->work);
  }
  result["latency-percentiles"] = percentiles_json(run.latency);
  result["pause-percentiles"] = percentiles_json(run.measured.pauses());
  result["mmu"] = run.utilisation_curve();
  result["series"]["live"] = run.live_series.points();
  result["series"]["native"] = run.native_series.points();
  result["series"]["pause"] = run.pause_series.points();
}

}  // namespace

Json make_result(const Config& config, const Evidence& evidence) {
  const Conclusion& conclusion = evidence.conclusion;
  const bool simulated = config.get<bool>("simulate");
  Measurements& run = evidence.measurements;
  Metrics metrics = run.metrics(evidence.requests);
  if (!simulated) metrics["memory.peak-rss"] = peak_resident_memory().as_double();
  // Threads count what they missed as they wind down, which these runs never do.
  if (exit_status(conclusion.outcome) == ExitStatus::Broken) metrics.erase("ops.missed");

  Json result;
  result["schema"] = 1;
  result["version"] = program_version();
  result["build"] = evidence.build;
  result["command"] = config.command();
  result["outcome"] = name_of(conclusion.outcome);
  if (!conclusion.message.empty()) result["message"] = message_of(config, conclusion);
  if (run.window_start) result["collected"] = run.measured.has_cycles();
  if (evidence.settling) result["settling"] = name_of(*evidence.settling);
  result["simulated"] = simulated;
  result["config"] = config.to_json();
  result["machine"] = host_description();
  if (run.huge_pages) result["machine"]["huge-pages"] = *run.huge_pages;
  if (conclusion.checksum) result["checksum"] = hexadecimal(*conclusion.checksum);
  if (simulated) {
    result["event-hash"] = hexadecimal(
        evidence.events.digest(conclusion.simulation.value_or(SimulationFacts()).schedule_digest));
  }
  result["metrics"] = metrics_json(metrics);
  judge_limits(result, config, metrics);
  add_details(result, config, evidence);
  return result;
}

Outcome outcome_of(const Json& result) {
  return enum_named<Outcome>(result.at("outcome").get<std::string>()).value();
}

void write_result(const std::string& path, const Json& result, CycleSpool& cycles) {
  WholeFile file(path);
  file.write("{\n");
  // A line for each key and each cycle suits grep, diff and editors.
  for (const auto& [key, value] : result.items()) {
    file.write(fmt::format(" {}: {},\n", to_text(key), to_text(value)));
  }
  file.write(" \"cycles\": [");
  cycles.copy_to(file);
  file.write("]\n}\n");
  file.commit();
}

}  // namespace evaclab
