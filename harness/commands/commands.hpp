#pragma once

#include "harness/options/choices.hpp"
#include "harness/run/outcome.hpp"

namespace evaclab {

// Each may throw `UsageError`.
ExitStatus run_command(const Invocation& invocation);
ExitStatus compare_command(const Invocation& invocation);
ExitStatus search_command(const Invocation& invocation);
ExitStatus soak_command(const Invocation& invocation);
ExitStatus report_command(const Invocation& invocation);
ExitStatus list_command(const Invocation& invocation);

/// The whole program. `words` are its arguments.
ExitStatus dispatch(const std::vector<std::string>& words);

}  // namespace evaclab
