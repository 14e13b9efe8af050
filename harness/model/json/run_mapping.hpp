#pragma once

#include "harness/model/json/mapping.hpp"
#include "harness/model/run_result.hpp"

namespace nlohmann {

template <>
struct adl_serializer<evaclab::RecordedValue> {
  static void to_json(evaclab::Json& json, const evaclab::RecordedValue& value);
  static void from_json(const evaclab::Json& json, evaclab::RecordedValue& value);
};

}  // namespace nlohmann

namespace evaclab {

inline constexpr int kSchema = 1;
/// Stands where a run's cycles are to be streamed in. It is never written or read.
inline constexpr const char* kCyclesFileKey = "cycles-file";

void put_fields(Json& json, const Metrics& metrics);
void get_fields(const Json& json, Metrics& metrics);
void put_fields(Json& json, const RecordedSettings& settings);
void get_fields(const Json& json, RecordedSettings& settings);
void put_fields(Json& json, const RunResult& result);
void get_fields(const Json& json, RunResult& result);

EVACLAB_FIELDS(DelayPoint, time, seconds, kind, mutator, measured)
EVACLAB_FIELDS(LimitCheck, limit, value, holds)
EVACLAB_FIELDS(RunBrief, name, build, command, outcome, message, simulated, seconds, config,
               metrics, limits)

}  // namespace evaclab
