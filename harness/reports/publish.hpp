#pragma once

#include <span>

#include "harness/model/document.hpp"
#include "harness/model/listener.hpp"
#include "harness/model/settings.hpp"

namespace evaclab {

/// Writes each of the outputs that is drawn from finished documents, and their text to stdout if
/// `with_text`. JSON and HTML take the first document only. One that fails does not cost the
/// others: it is reported, and the answer is false.
[[nodiscard]] bool publish(std::span<const Document> documents, const Outputs& outputs,
                           bool with_text);

/// The outputs that are written as a run goes, `json` among them, and its status line.
RunListeners live_outputs(const Settings& settings, const std::string& command);

}  // namespace evaclab
