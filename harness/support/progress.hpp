#pragma once

#include <chrono>
#include <string>

#include "heap/base/units.hpp"

namespace evaclab {

/// A stopwatch, and a line on stderr that is rewritten in place if that is a terminal.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { show(""); }

  Duration elapsed() const { return std::chrono::steady_clock::now() - started_; }
  static void show(const std::string& text);

 private:
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

/// "1:05 left".
std::string time_left(Duration left);

}  // namespace evaclab
