#pragma once

#include <memory>

#include "harness/run/listener.hpp"

namespace evaclab {

/// Keeps one line on stderr up to date, which must be a terminal, and erases it at the end.
std::unique_ptr<RunListener> status_line();

}  // namespace evaclab
