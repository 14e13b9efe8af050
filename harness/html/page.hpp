#pragma once

#include <string>

#include "harness/text/json.hpp"

namespace evaclab {

/// The page for what `run`, `compare`, `search` or `soak` writes with `--json`: one file that needs
/// no network. A run is drawn from its `timeline`, so its `cycles` may be left out.
std::string html_page(const Json& document);

}  // namespace evaclab
