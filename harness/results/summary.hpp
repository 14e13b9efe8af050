#pragma once

#include <string>

#include "harness/text/json.hpp"

namespace evaclab {

/// One screen about a run, from its result. It does not need `cycles`.
std::string run_summary(const Json& result);

}  // namespace evaclab
