#pragma once

#include <fmt/core.h>

#include <iterator>
#include <string>
#include <utility>

namespace evaclab {

/// A file that grows as the run goes. What was flushed survives a crash. "-" is stdout.
class LogFile {
 public:
  /// An earlier file at `path` stays as it is until the first flush.
  explicit LogFile(std::string path) : path_(std::move(path)) {}
  LogFile(const LogFile&) = delete;
  LogFile& operator=(const LogFile&) = delete;
  ~LogFile();

  template <class... Arguments>
  void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(pending_), format, std::forward<Arguments>(arguments)...);
  }
  void append(std::string_view text) { pending_ += text; }

  /// Writes all that was printed, or else none of it, so that the file ends with a whole record.
  /// Throws `UsageError` in that case. Logs call it at samples: a system call between two phases
  /// would lengthen the cycle that they describe.
  void flush();
  /// For a run without samples.
  void flush_now_and_then() {
    if (pending_.size() > 1U << 16U) flush();
  }

 private:
  [[noreturn]] void fail(std::size_t written);

  std::string path_;
  std::string pending_;
  int descriptor_ = -1;
};

}  // namespace evaclab
