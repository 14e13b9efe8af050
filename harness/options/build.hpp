#pragma once

#include <string>

#include "harness/options/config.hpp"

namespace evaclab {

/// A digest of the executable and the plugins that make this run. Throws `UsageError`.
std::string build_of(const Config& config);

}  // namespace evaclab
