#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/experiments/arms.hpp"
#include "harness/run/outcome.hpp"

// A comparison split into blocks, one for each seed, for an outside scheduler.

namespace evaclab {

/// Absent if results need not be kept. Throws `UsageError` for options that a split comparison
/// would ignore.
std::optional<std::string> results_folder_of(const Config& config);

/// Prints a command for each block. None of them needs the scenario's file.
ExitStatus emit_jobs(const std::vector<Arm>& arms, std::size_t blocks);

}  // namespace evaclab
