#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/config/refusals.hpp"
#include "harness/support/java_arguments.hpp"

namespace evaclab {

/// The words of a command line that were written for `java` or Extremem, with quoted lines and
/// files of flags opened.
struct PastedWords {
  /// Removes the first of `words` if it is pasted, with its value if it has one.
  bool take(std::span<const std::string>& words, Refusals& refusals);

  /// For the launcher and the VM, in order. The value of -cp and its like is a word of its own.
  Arguments java_options;
  /// From the main class, -jar or -m on.
  Arguments program;
  Arguments extremem_flags;
  /// Those that were read.
  Arguments files;
};

/// Whether `java` takes the word as an option, for itself or the VM.
bool is_java_option(const std::string& word);

}  // namespace evaclab
