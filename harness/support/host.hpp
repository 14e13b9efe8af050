#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "heap/base/units.hpp"

// Facts about this program and the machine that it runs on.

namespace evaclab {

std::string_view program_version();
/// Where this executable was when first asked. The kernel forgets that once it has been replaced.
const std::string& program_path();
/// How a printed command starts: "evaclab", or what starts the sabotaged test build.
std::string program_name();

/// The real cores that this process may use, within any CPU quota of its cgroup.
unsigned host_cores();
/// The machine's memory, or the cgroup's limit if that is less.
Bytes host_memory();
std::string host_cpu();
std::string host_system();

/// What the process has allocated outside the managed heap; absent under sanitizers.
std::optional<Bytes> native_memory();
Bytes peak_resident_memory();

}  // namespace evaclab
