#pragma once

#include "harness/config/config.hpp"
#include "harness/engines/measure/measurements.hpp"

namespace evaclab {

/// Why cycles of the window failed, commonest first, and what to change.
std::vector<Cause> explain_failures(const Config& config, const Measurements& run);

/// How the collector went wrong in the window without failing.
std::vector<Pathology> find_pathologies(const Config& config, const Measurements& run);

}  // namespace evaclab
