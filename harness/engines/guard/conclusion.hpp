#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/model/outcome.hpp"
#include "heap/base/probe_points.hpp"
#include "mutators/workload.hpp"

namespace evaclab {

struct SimulationFacts {
  std::uint64_t schedule_digest = 0;
  unsigned cost_table = 0;
  EnumMap<Cost, std::uint64_t> work;
};

/// How a run ended, before its limits are judged.
struct Conclusion {
  Outcome outcome = Outcome::Ok;
  std::string message;
  /// Only when the workload did all its work.
  std::optional<std::uint64_t> checksum;
  std::vector<Figure> figures;
  std::optional<SimulationFacts> simulation;
};

}  // namespace evaclab
