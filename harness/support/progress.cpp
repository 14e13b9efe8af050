#include "harness/support/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace evaclab {

void Progress::show(const std::string& text) {
  if (isatty(STDERR_FILENO) != 0) std::fprintf(stderr, "\r%.79s\x1b[K", text.c_str());
}

std::string time_left(Duration left) {
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(std::max(left, Duration())).count();
  return fmt::format("{}:{:02} left", seconds / 60, seconds % 60);
}

}  // namespace evaclab
