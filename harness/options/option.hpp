#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/text/values.hpp"

namespace evaclab {

class Config;

enum class Command { Run, Compare, Search, Soak, Report, List };
constexpr auto names_of(Command /*tag*/) {
  return enum_names("run", "compare", "search", "soak", "report", "list");
}

enum class Role {
  /// Shapes a run: it can be varied, `config` records it and a child process is given it.
  Run,
  /// Steers the command, such as `--runs`.
  Steering,
  /// A path, which is checked to be writable before anything starts.
  Output,
};

/// What an option is when nobody chooses.
struct Default {
  /// No value at all.
  Default() = default;
  explicit Default(const Value& fixed)
      : text(spell(fixed)), compute([fixed](const Config&) { return fixed; }) {}
  /// `rule` may ask the configuration for any option that does not depend on this one.
  Default(std::string description, std::function<std::optional<Value>(const Config&)> rule)
      : text(std::move(description)), compute(std::move(rule)) {}

  std::string text;
  std::function<std::optional<Value>(const Config&)> compute;
};

/// One row of the table behind the command line, scenarios, `--help`, the JSON and the docs.
struct Option {
  bool applies_to(Command command) const;
  /// "compare, search".
  std::string command_list() const;

  std::string name;
  /// "SIZE". May be left out for choices and on/off, which are then listed.
  std::string placeholder;
  Domain domain = Domain::text();
  Default fallback;
  std::string help;
  /// Takes no value on the command line; its domain is on/off.
  bool flag = false;
  bool repeats = false;
  Role role = Role::Run;
  std::vector<Command> commands = {Command::Run, Command::Compare, Command::Search, Command::Soak};
  /// Why the option changes nothing in this configuration ("with --mode none"); empty if it does.
  std::function<std::string(const Config&)> idle;
  /// Throws `UsageError` for text that the domain allows but the option cannot use.
  std::function<void(const std::string&)> check_text;
  /// An option that cannot be chosen together with this one.
  std::string excludes;
};

struct OptionGroup {
  std::string title;
  std::vector<Option> options;
  /// Throws `UsageError` if the group's values contradict each other. May be empty.
  std::function<void(const Config&)> validate;
};

const std::vector<OptionGroup>& option_table();
/// The rows of all groups.
const std::vector<Option>& all_options();
const Option* find_option(std::string_view name);

}  // namespace evaclab
