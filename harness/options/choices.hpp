#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/options/option.hpp"

namespace evaclab {

/// By rising precedence. A pasted flag implies choices that any explicit one overrides.
enum class Source { Implied, Scenario, CommandLine };

struct Choice {
  std::string text;
  Source source = Source::CommandLine;
  /// How messages point at it: "--heap", "-Xmx", "tight.toml:3: heap".
  std::string origin;
};

/// What the user asked for, before any default applies.
struct Choices {
  /// A choice gives way to a later one unless its source is stronger. Choices of a repeating option
  /// add up, but a stronger source starts afresh for one that steers. Throws `UsageError` for an
  /// unknown option or a bad value.
  void set(const std::string& option, const Choice& choice);
  /// Checked when the workload is known.
  void set_parameter(const std::string& name, const Choice& choice);
  /// A copy in which an option, or else a workload parameter, has this value, as if given last on
  /// the command line. "param.NAME" always means the parameter.
  [[nodiscard]] Choices with(const std::string& name, const std::string& text) const;
  [[nodiscard]] Choices without(const std::string& option) const;
  /// Sets each of `stronger`'s choices.
  void overlay(const Choices& stronger);
  bool has(const std::string& option) const { return options.contains(option); }

  std::map<std::string, std::vector<Choice>> options;
  std::map<std::string, Choice> parameters;
};

struct Scenario {
  /// As the user named it; empty if none was.
  std::string name;
  std::string description;
  Choices choices;
};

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

/// Throws `UsageError`. `words` begin with the command.
Invocation parse_command_line(const std::vector<std::string>& words);

}  // namespace evaclab
