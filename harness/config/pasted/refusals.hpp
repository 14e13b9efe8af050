#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {

/// All that is wrong with a command line, so that one more attempt is enough.
class Refusals {
 public:
  void add(const std::string& message) {
    if (messages_.size() < kMostListed) add_once(messages_, message);
  }

  /// Keeps the message of any `UsageError` from `action`.
  void attempt(const auto& action) {
    try {
      action();
    } catch (const UsageError& error) {
      add(error.what());
    }
  }

  void throw_if_any() const {
    if (messages_.empty()) return;
    if (messages_.size() == 1) throw UsageError(messages_.front());
    throw UsageError(fmt::format("{}{} arguments are refused:\n  {}", messages_.size(),
                                 messages_.size() == kMostListed ? " or more" : "",
                                 joined(messages_, "\n  ")));
  }

 private:
  /// More than any command line has, but a file of something else may be given for flags.
  static constexpr std::size_t kMostListed = 200;

  std::vector<std::string> messages_;
};

}  // namespace evaclab
