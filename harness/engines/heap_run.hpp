#pragma once

#include "harness/engines/engine.hpp"

namespace evaclab {

/// Makes the run in this process, on this executable's platform.
ExitStatus run_on_heap(const Config& config, Audience& audience);

}  // namespace evaclab
