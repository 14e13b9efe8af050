#pragma once

#include <string>

#include "harness/config/config.hpp"

namespace evaclab {

/// For a run that ran out of memory: how its workload came by its size, and how to change that.
/// Empty if the user gave the sizes.
std::string sizing_hint(const Config& config);

}  // namespace evaclab
