#pragma once

#include <filesystem>
#include <vector>

#include "mutators/workload.hpp"
#include "policies/registry.hpp"

namespace evaclab {

/// Whether this executable has the simulated platform, and so takes the plugins built for that.
bool built_for_simulation();

/// Returns the workloads of the plugin `NAME.so`, and adds its policies to `policies`. It has at
/// least one of either. A simulating program takes them from `NAME.sim.so` beside it. The code
/// stays loaded until the process ends. Throws `UsageError`.
std::vector<WorkloadType> load_plugin(const std::filesystem::path& file, PolicyRegistry& policies);

}  // namespace evaclab
