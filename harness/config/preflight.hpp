#pragma once

#include <span>

#include "harness/config/config.hpp"

// What can be checked before anything runs. Each check throws `UsageError`.

namespace evaclab {

/// For a chosen option that has no effect in any of the arms.
void refuse_idle_options(std::span<const Config> arms);
/// If an output cannot be written, or two share a path.
void check_outputs(const Config& config);
/// For a heap beyond the memory of the machine or cgroup.
void check_memory(const Config& config);
/// All of the above.
void check_before_running(std::span<const Config> arms);

/// Whether an output goes to stdout, so that nothing else may.
bool writes_to_stdout(const Config& config);

}  // namespace evaclab
