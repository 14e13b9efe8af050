#pragma once

#include <filesystem>
#include <stdexcept>
#include <vector>

#include "mutators/workload.hpp"

namespace evaclab {

/// A plugin that cannot be used. The message is for the user.
class BadPlugin : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The workloads of the plugin `NAME.so`: at least one. A simulating program takes them from
/// `NAME.sim.so` beside it. The code stays loaded until the process ends.
std::vector<WorkloadType> load_plugin(const std::filesystem::path& file);

}  // namespace evaclab
