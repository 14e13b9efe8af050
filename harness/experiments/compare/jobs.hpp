#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/experiments/plan/arms.hpp"

// A comparison split into blocks, one for each seed, for an outside scheduler.

namespace evaclab {

/// Absent if results need not be kept. Throws `UsageError` for options that a split comparison
/// would ignore.
std::optional<std::string> results_folder_of(const Config& config);

/// `common` are the choices from which the arms were made.
std::string job_lines(Choices common, const std::vector<Arm>& arms, unsigned blocks);

}  // namespace evaclab
