#pragma once

#include "harness/engines/engine.hpp"

namespace evaclab {

/// Runs a workload's Java twin, or the user's own program, on a real JVM.
const Engine& jvm_engine();

}  // namespace evaclab
