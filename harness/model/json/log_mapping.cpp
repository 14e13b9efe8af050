#include "harness/model/json/log_mapping.hpp"

namespace evaclab {

EVACLAB_FIELDS(LoggedCycle, id, kind, measured, degenerated, abandoned, failure, failed_copy,
               failed_promotion, longest_pause, pacing, allocated, live, retained,
               limited_by_budget, evacuated, promoted, tenuring_threshold)

namespace {

template <class Enum, class T>
void put_known(Json& json, const char* key, const EnumMap<Enum, std::optional<T>>& values) {
  for (const Enum each : all_of<Enum>()) {
    if (values[each]) json[key][name_of(each)] = *values[each];
  }
}

}  // namespace

Json logged_cycle_json(const LoggedCycle& cycle) {
  Json json = cycle;
  if (cycle.restarts > 0) json["restarts"] = cycle.restarts;
  if (cycle.timed) {
    json["start"] = cycle.start.time_since_epoch();
    json["end"] = cycle.end.time_since_epoch();
  }
  if (!cycle.trigger.empty()) json["trigger"] = cycle.trigger;
  if (!cycle.reason.empty()) json["reason"] = cycle.reason;
  put_known(json, "phases", cycle.phases);
  put_field(json, "gc_cpu", cycle.cpu);
  if (cycle.heap) {
    json["before"]["used"] = cycle.heap->before;
    json["after"]["used"] = cycle.heap->after;
    put_field(json["after"], "committed", cycle.heap->committed);
  }
  put_known(json, "after", cycle.used_after);
  if (const auto& plan = cycle.plan) {
    put_field(json, "budget", plan->budget);
    json["immediate-garbage"] = plan->immediate_garbage;
    json["collected-garbage"] = plan->garbage;
    put_known(json, "planned", plan->live);
    put_field(json, "regions_promoted_in_place", plan->promoted_in_place);
  }
  if (!cycle.census) return json;
  json["census"] = bytes_by_age(*cycle.census);
  if (std::ranges::any_of(*cycle.census,
                          [](const LoggedCohort& cohort) { return cohort.before.has_value(); })) {
    for (const LoggedCohort& cohort : *cycle.census) json["census-before"].push_back(cohort.before);
  }
  return json;
}

}  // namespace evaclab
