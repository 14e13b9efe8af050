#pragma once

#include <optional>

#include "harness/run/outcome.hpp"

namespace evaclab {

/// From now on, SIGINT and SIGTERM only set `interruption` and make blocking calls return early.
void catch_interruptions();

/// `Interrupted` or `Terminated`, once a signal has come.
std::optional<ExitStatus> interruption();

}  // namespace evaclab
