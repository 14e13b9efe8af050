#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/model/outcome.hpp"
#include "mutators/workload.hpp"

namespace evaclab {

/// How a run ended, before its limits are judged.
struct Conclusion {
  Outcome outcome = Outcome::Ok;
  std::string message;
  /// Only when the workload did all its work.
  std::optional<std::uint64_t> checksum;
  std::vector<Figure> figures;
  /// Of a simulation that ran to its end.
  std::uint64_t schedule_digest = 0;
};

}  // namespace evaclab
