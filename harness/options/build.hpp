#pragma once

#include <string>

#include "harness/options/config.hpp"

namespace evaclab {

/// A digest of the executable and the plugins that make this run, each as it was when this process
/// first asked about it. Throws `UsageError`.
std::string build_of(const Config& config);

/// Whether a run that started now would be of another build than that.
bool was_rebuilt(const Config& config);

/// Where this executable was when first asked. The kernel forgets that once it has been replaced.
const std::string& installed_program();

}  // namespace evaclab
