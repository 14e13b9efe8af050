#include "harness/model/json/run_mapping.hpp"

#include <cmath>

#include "harness/model/json/documents.hpp"
#include "harness/model/json/log_mapping.hpp"

void nlohmann::adl_serializer<evaclab::RecordedValue>::to_json(
    evaclab::Json& json, const evaclab::RecordedValue& value) {
  std::visit(evaclab::Overloaded{[](std::monostate) {}, [&](const auto& plain) { json = plain; }},
             value);
}

void nlohmann::adl_serializer<evaclab::RecordedValue>::from_json(const evaclab::Json& json,
                                                                 evaclab::RecordedValue& value) {
  if (json.is_boolean()) value = json.get<bool>();
  if (json.is_number()) value = json.get<double>();
  if (json.is_number_unsigned()) value = json.get<std::uint64_t>();
  if (json.is_string()) value = json.get<std::string>();
  if (json.is_structured()) value = json.get<std::vector<std::string>>();
}

namespace evaclab {

EVACLAB_FIELDS(OccupancyPoint, time, young, old, young_capacity)
EVACLAB_FIELDS(LatencyPoint, time, count, p50, max)
EVACLAB_FIELDS(PausePoint, time, seconds, phase, cycle, safepoint, measured)
EVACLAB_FIELDS(BudgetUse, budget, borrowed, copied, wasted, stranded, failed)
EVACLAB_FIELDS(CyclePoint, id, time, measured, kind, promoted_in_place, promoted_so_far, budgets,
               threshold, census)
EVACLAB_FIELDS(FailurePoint, cycle, time, measured, ending, seconds, request, bytes, point, cause,
               trigger)
EVACLAB_FIELDS(RegionFrame, time, phase, regions)
EVACLAB_FIELDS(Timeline, seconds, capacity, generational, window_start, heap, latency, pauses,
               rescue_pauses, delays, thinned, cycle_count, cycles, failure_count, failures,
               failure_causes, region_size, region_stride, frames)

EVACLAB_FIELDS(KeySettings, workload, seed, threads, rate, warmup, heap, mode, preset, gc_threads,
               verify, cores, unverified)
EVACLAB_FIELDS(Machine, cpu, cores, memory, system, compiler, huge_pages, cost_table)
EVACLAB_FIELDS(Cause, cause, cycles, option, advice, arguments, command)
EVACLAB_FIELDS(Stages, set_up, warm_up, measured)
EVACLAB_FIELDS(OperationLatency, count, p50, p99, p99_9, max)
EVACLAB_FIELDS(RunDetail, engine, machine, java_command, collected, settling, checksum, event_hash,
               causes, pathologies, stages, window_start, before_window, operations,
               workload_figures, rare_paths, simulated_work, latency_percentiles, pause_percentiles,
               mmu, series, timeline, log)

RecordedValue recorded_value(Metric metric, double value) {
  const bool whole =
      (metric->unit == Unit::Count || metric->unit == Unit::Size) && value == std::floor(value);
  return whole ? RecordedValue(static_cast<std::uint64_t>(value)) : value;
}

void put_fields(Json& json, const Metrics& metrics) {
  for (const auto& [metric, value] : metrics.values)
    json[metric.name()] = recorded_value(metric, value);
}

void get_fields(const Json& json, Metrics& metrics) { json.get_to(metrics.values); }

void put_fields(Json& json, const RecordedSettings& settings) {
  json = settings.options;
  if (settings.policy_params) json["policy-params"] = *settings.policy_params;
  if (settings.params) json["params"] = *settings.params;
  if (settings.unverified) json["unverified"] = *settings.unverified;
}

void get_fields(const Json& json, RecordedSettings& settings) {
  // A GC log has neither.
  Json keys = {{"workload", ""}, {"seed", 0}};
  keys.update(json);
  get_fields(keys, static_cast<KeySettings&>(settings));
  get_field(json, "params", settings.params);
  get_field(json, "policy_params", settings.policy_params);
  Json options = json;
  for (const char* key : {"params", "policy-params", "unverified"}) options.erase(key);
  options.get_to(settings.options);
}

void put_fields(Json& json, const RunResult& result) {
  json.update({{"schema", kSchema}, {"version", result.version}});
  put_fields(json, static_cast<const RunBrief&>(result));
  put_fields(json, static_cast<const RunDetail&>(result));
  drop_if_empty(json, {"simulated-work"});
  if (result.cycles_file)
    json[kCyclesFileKey] = Json::binary({result.cycles_file->begin(), result.cycles_file->end()});
}

void get_fields(const Json& json, RunResult& result) {
  json.at("version").get_to(result.version);
  get_fields(json, static_cast<RunBrief&>(result));
  get_fields(json, static_cast<RunDetail&>(result));
}

}  // namespace evaclab
