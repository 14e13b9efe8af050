#pragma once

#include <source_location>
#include <stdexcept>
#include <string_view>

namespace evaclab {

/// A broken invariant of the heap, or of a workload's own data.
class Corruption : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws `Corruption`.
[[noreturn]] void fail(std::string_view what,
                       std::source_location where = std::source_location::current());

/// Stays on in release builds.
inline void check(bool holds, const char* what,
                  std::source_location where = std::source_location::current()) {
  if (!holds) [[unlikely]] {
    fail(what, where);
  }
}

}  // namespace evaclab
