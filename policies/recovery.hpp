#pragma once

#include "policies/settings.hpp"

// What the built-in recovery policies share.

namespace evaclab {

/// Beyond what was allocated while it ran.
bool freed_a_region(const CycleRecord& cycle);

Recovery escalate(const FailureSnapshot& snapshot, const PolicySettings& settings,
                  bool compacts_for_humongous);

}  // namespace evaclab
