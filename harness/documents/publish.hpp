#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/options/config.hpp"
#include "harness/run/outcome.hpp"
#include "harness/text/json.hpp"

namespace evaclab {

/// Streams each run's cycles in from its own file, so that they are never all in memory.
void write_document(const std::string& path, const Json& document);

/// Whether `write` succeeded. If not it prints why, since one output must not cost the others.
bool try_output(const std::function<void()>& write);

/// Prints `text`, unless stdout is one of the outputs, and writes those that `config` asks for.
/// JSON and HTML take the first document only. False if any of that failed.
[[nodiscard]] bool publish(const std::vector<Json>& documents, const std::string& text,
                           const Config& config);

/// A lost output fails a command that nothing else has failed.
ExitStatus status_after_output(ExitStatus status, bool all_written);

/// The exit status of the command that made the document.
ExitStatus status_of(const Json& document);

/// The verdict and the notes, with which each command's text begins.
std::string opening_text(const Json& document);

}  // namespace evaclab
