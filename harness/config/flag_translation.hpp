#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/config/choices.hpp"
#include "harness/support/java_arguments.hpp"

// What a flag means depends on the preset, the mode and the heap, so flags stay as they were typed
// until a configuration is complete.

namespace evaclab::jvm {

/// A flag that was accepted, and set nothing. Its `typed` is its origin.
struct Unused {
  enum class Why { NoCounterpart, AlwaysSo, Ignored, Outranked, LongOption };

  JvmFlag flag;
  Why why = Why::NoCounterpart;
  /// Why the JVM ignores it, or the flag or option that decides instead.
  std::string reason;
};

/// Replaces the flags among the choices with the options and parameters that they stand for, whose
/// origin is their flag. `first_heap` is that of an experiment's first arm. Throws `UsageError`
/// with all that is refused.
std::vector<Unused> translate_flags(Choices& choices, std::optional<Bytes> first_heap = {});

/// Pasted or varied.
bool comes_from_a_flag(const Choice& choice);

}  // namespace evaclab::jvm
