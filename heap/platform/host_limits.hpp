#pragma once

#include <filesystem>
#include <optional>

#include "heap/base/units.hpp"

// What the real machine allows this process, whichever platform it runs.

namespace evaclab::platform {

/// The tightest limits of this process's cgroups, version 1 or 2, and of those above them.
struct CgroupLimits {
  /// The CPU quota, rounded up.
  std::optional<unsigned> cores;
  std::optional<Bytes> memory;
};

/// `root` is the folder that holds `proc` and the cgroups' mount points.
CgroupLimits cgroup_limits(const std::filesystem::path& root = "/");

/// The cores that this process may run on, within its CPU quota.
unsigned usable_cores();

}  // namespace evaclab::platform
