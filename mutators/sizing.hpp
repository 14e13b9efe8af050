#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "mutators/workload.hpp"

namespace evaclab {

inline constexpr double kDefaultLivePercent = 40;

/// `sizes` names the parameters that `live` stands in for.
inline Parameter live_parameter(double percent, const std::string& sizes) {
  return number_parameter("live", percent,
                          "Percent of the heap to keep live; sets " + sizes + " unless given", 0,
                          1000);
}

inline Bytes live_target(const Parameters& parameters, const WorkloadContext& context) {
  return context.heap.scaled(parameters.number("live") / 100);
}

/// Rounds down.
inline std::uint64_t at_least_one(double amount) {
  return static_cast<std::uint64_t>(std::max(amount, 1.0));
}

/// Requests a second that keep one core about 30% busy.
inline double comfortable_rate(Duration cost_of_request) {
  return 0.3 / to_seconds(cost_of_request);
}

/// At least one.
inline std::uint64_t how_many_fit(Bytes each, Bytes room) {
  return std::max<std::uint64_t>(1, room.count() / each.count());
}

}  // namespace evaclab
