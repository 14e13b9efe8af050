#pragma once

#include <optional>
#include <string>

#include "harness/config/choices.hpp"

namespace evaclab {

struct Calibration {
  std::string cost_file;
  /// The errors that are left on the probes, for people.
  std::string errors;
};

/// Runs the probes on the JVM that was chosen, or else on our own threads, and fits the prices at
/// which the simulator takes as long. Absent if interrupted. Throws `UsageError`.
std::optional<Calibration> calibrate(const Choices& chosen);

}  // namespace evaclab
