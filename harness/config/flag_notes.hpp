#pragma once

#include <span>

#include "harness/config/config.hpp"

namespace evaclab {

/// Says which flags no arm has a use for, and which choices the JDK of an arm's preset lacks.
/// Throws `UsageError` if a varied flag is of no use.
void account_for_flags(std::span<const Config> arms);

}  // namespace evaclab
