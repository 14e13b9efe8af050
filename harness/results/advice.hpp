#pragma once

#include "harness/measure/measurements.hpp"
#include "harness/options/config.hpp"

namespace evaclab {

/// Why cycles of the window failed, commonest first, and what to change.
Json causes_json(const Config& config, const Measurements& run);

}  // namespace evaclab
