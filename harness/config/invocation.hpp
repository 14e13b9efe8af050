#pragma once

#include <string>
#include <vector>

#include "harness/config/scenarios.hpp"

namespace evaclab {

/// A parsed command line.
struct Invocation {
  /// The scenario named, or an empty one, with the command line's choices laid over its own.
  Scenario scenario() const;
  /// The same for a command that takes several; empty if none is named.
  std::vector<Scenario> scenarios() const;

  Command command = Command::Run;
  /// Scenarios, result files, or what to list.
  std::vector<std::string> operands;
  /// From the command line alone.
  Choices choices;
  /// The words as typed, without the program's name.
  std::vector<std::string> words;
  bool wants_help = false;
};

}  // namespace evaclab
