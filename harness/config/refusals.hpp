#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {

/// Several refusals as one.
class Refused : public UsageError {
 public:
  Refused(const std::string& text, std::vector<std::string> parts)
      : UsageError(text), messages(std::move(parts)) {}

  std::vector<std::string> messages;
};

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
    } catch (const Refused& several) {
      for (const std::string& message : several.messages) add(message);
    } catch (const UsageError& error) {
      add(error.what());
    }
  }

  bool empty() const { return messages_.empty(); }

  void throw_if_any() const {
    if (messages_.empty()) return;
    if (messages_.size() == 1) throw UsageError(messages_.front());
    throw Refused(
        fmt::format("{}{} arguments are refused:\n  {}", messages_.size(),
                    messages_.size() == kMostListed ? " or more" : "", joined(messages_, "\n  ")),
        messages_);
  }

 private:
  /// More than any command line has, but a file of something else may be given for flags.
  static constexpr std::size_t kMostListed = 200;

  std::vector<std::string> messages_;
};

}  // namespace evaclab
