#pragma once

#include <span>

#include "harness/config/config.hpp"
#include "harness/config/invocation.hpp"
#include "harness/model/document.hpp"
#include "harness/support/exit_status.hpp"

namespace evaclab {

/// The whole program. `words` are its arguments.
ExitStatus dispatch(const std::vector<std::string>& words);

// Each of the rest may throw `UsageError`.

/// `typed` begins with the command.
Invocation parse_command_line(const std::vector<std::string>& typed);

ExitStatus run_command(const Invocation& invocation);
ExitStatus compare_command(const Invocation& invocation);
ExitStatus search_command(const Invocation& invocation);
ExitStatus soak_command(const Invocation& invocation);
ExitStatus report_command(const Invocation& invocation);
ExitStatus fit_command(const Invocation& invocation);
ExitStatus calibrate_command(const Invocation& invocation);
ExitStatus list_command(const Invocation& invocation);

/// Prints the whole answer of a command.
ExitStatus answer(std::string_view text);
/// Prints the documents and writes the outputs that `config` asks for. False if any was lost.
[[nodiscard]] bool deliver(std::span<const Document> documents, const Config& config);
/// A lost output fails a command that nothing else has failed.
ExitStatus status_after_output(ExitStatus status, bool all_written);
/// A regression counts as a broken limit.
Outcome gated_outcome(const Comparison& comparison);

}  // namespace evaclab
