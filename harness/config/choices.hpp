#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "harness/config/option.hpp"

namespace evaclab {

/// By rising precedence. A pasted flag implies choices that any explicit one overrides.
enum class Source { Implied, Scenario, CommandLine };

struct Choice {
  std::string text;
  Source source = Source::CommandLine;
  /// How messages point at it: "--heap", "-Xmx", "tight.toml:3: heap".
  std::string origin;
};

/// Values for the parameters of a workload or of policies, checked when their owner is known.
struct ParameterChoices : std::map<std::string, Choice> {
  void set(const std::string& name, const Choice& choice);
};

/// What the user asked for, before any default applies.
struct Choices {
  /// A choice gives way to a later one unless its source is stronger. Choices of a repeating option
  /// add up, but a stronger source starts afresh for one that steers. Throws `UsageError` for a
  /// bad value.
  void set(OptionRef option, const Choice& choice);
  /// Sets a value that gives way to whatever the user chooses.
  void imply(OptionRef option, const Value& value) {
    set(option, {spell(value), Source::Implied, "--" + option->name});
  }
  /// A copy in which the option has this value, as if given last on the command line.
  [[nodiscard]] Choices with(OptionRef option, const Value& value) const;
  [[nodiscard]] Choices without(OptionRef option) const;
  /// Sets each of `stronger`'s choices.
  void overlay(const Choices& stronger);

  bool has(OptionRef option) const { return options.contains(option); }
  std::span<const Choice> all(OptionRef option) const;
  /// The option must have been chosen.
  const Choice& last(OptionRef option) const { return options.at(option).back(); }
  std::vector<Choice> outputs() const;
  /// Only what was chosen, for those who need it before there can be a `Config`.
  Settings chosen() const;

  std::map<OptionRef, std::vector<Choice>> options;
  ParameterChoices parameters;
  ParameterChoices policy_parameters;
  /// What followed the flags of a pasted java command. It is not run.
  std::vector<std::string> pasted_program;
};

}  // namespace evaclab
