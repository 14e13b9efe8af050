#pragma once

#include "harness/config/config.hpp"
#include "harness/experiments/fit/log_history.hpp"

namespace evaclab::fit {

/// The simulated counterpart of the logged JVM and its machine, with the user's choices over it.
/// Throws `UsageError` if the heap's size is unknown, or a Shenandoah log contradicts the user.
Choices jvm_settings(const LogHistory& history, const Choices& chosen);

/// What the log could not tell of them.
std::vector<std::string> unknown_settings(const LogHistory& history, const Config& model);

}  // namespace evaclab::fit
