#pragma once

#include "harness/model/comparison.hpp"

namespace evaclab {

/// Whether a name in `--vary` is that of an option which only matters when copies strain their
/// budget.
bool bears_on_evacuation(const std::string& varied);

/// Works out everything that follows from the plan and the runs, and from nothing else.
void judge(Comparison& comparison, bool as_gate);

}  // namespace evaclab
