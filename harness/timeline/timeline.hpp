#pragma once

#include <memory>

#include "harness/run/listener.hpp"

namespace evaclab {

/// Adds `timeline` to a run's result: what its page draws, in a size that no run can exceed.
std::unique_ptr<RunListener> timeline_recorder(Mode mode);

}  // namespace evaclab
