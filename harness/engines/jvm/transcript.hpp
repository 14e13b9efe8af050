#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace evaclab::java {

/// What a JVM and its program print: the end of it, and the signs of how they fared.
class Transcript {
 public:
  void add(std::string_view output);
  /// The last line may lack its end.
  void end() { examine_line(); }

  /// The last lines, made harmless.
  std::string ending() const;
  /// The JVM would not start with its flags.
  bool refused() const;
  /// It would not start because the heap is too small for any program.
  bool heap_too_small() const;
  /// The line with which a thread or the JVM died of an OutOfMemoryError.
  const std::optional<std::string>& fatal_out_of_memory() const { return fatal_; }
  /// The latest line that names one. The program may have survived that.
  const std::optional<std::string>& any_out_of_memory() const { return mentioned_; }

 private:
  bool says(std::string_view text) const { return tail_.find(text) != std::string::npos; }
  void examine_line();

  std::string tail_;
  std::string line_;
  std::optional<std::string> fatal_;
  std::optional<std::string> mentioned_;
};

}  // namespace evaclab::java
