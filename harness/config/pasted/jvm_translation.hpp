#pragma once

#include <string>
#include <vector>

#include "harness/config/choices.hpp"
#include "harness/config/pasted/refusals.hpp"
#include "harness/support/java_arguments.hpp"

namespace evaclab::jvm {

/// A flag that was accepted, and set nothing.
struct Unused {
  enum class Why { NoCounterpart, AlwaysSo, Outranked, LongOption };

  JvmFlag flag;
  Why why = Why::NoCounterpart;
  /// The flag or the option that decides instead.
  std::string winner;
};

/// Makes choices of the flags, of which the last of each name counts. A choice's origin is its
/// flag's `typed`.
std::vector<Unused> translate(const std::vector<JvmFlag>& flags, Choices& choices,
                              Refusals& refusals);

/// The options that the flag is about; none if it has no counterpart.
std::vector<std::string> options_of(const std::string& flag);

}  // namespace evaclab::jvm
