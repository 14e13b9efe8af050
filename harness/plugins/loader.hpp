#pragma once

#include <filesystem>
#include <stdexcept>
#include <vector>

#include "mutators/workload.hpp"
#include "policies/registry.hpp"

namespace evaclab {

/// A plugin that cannot be used. The message is for the user.
class BadPlugin : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Returns the workloads of the plugin `NAME.so`, and adds its policies to `policies`. It has at
/// least one of either. A simulating program takes them from `NAME.sim.so` beside it. The code
/// stays loaded until the process ends.
std::vector<WorkloadType> load_plugin(const std::filesystem::path& file, PolicyRegistry& policies);

}  // namespace evaclab
