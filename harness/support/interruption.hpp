#pragma once

#include <functional>
#include <optional>

#include "harness/support/exit_status.hpp"

namespace evaclab {

/// From now on, SIGINT, SIGTERM and SIGHUP only set `interruption` and make blocking calls return
/// early. Under `nohup`, SIGHUP stays ignored.
void catch_interruptions();

/// If `work` fails through its input or its host, prints why and sets `interruption`, so that the
/// command winds down and keeps what it has.
void interrupt_on_error(const std::function<void()>& work);

/// The status to exit with: 128 and the number of the signal, or `BadUsage` after such an error.
std::optional<ExitStatus> interruption();

}  // namespace evaclab
