#pragma once

#include <string>

#include "harness/text/json.hpp"

namespace evaclab {

/// An entry for each of a result's series that has enough samples to be judged.
Json drift_of(const Json& result);

/// A sentence for each entry that drifts; empty if none does.
std::string drift_message(const Json& drift);

}  // namespace evaclab
