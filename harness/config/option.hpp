#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/model/settings.hpp"
#include "harness/support/values.hpp"

namespace evaclab {

class Config;

enum class Command { Run, Compare, Search, Soak, Report, Fit, Calibrate, List };
constexpr auto names_of(Command /*tag*/) {
  return enum_names("run", "compare", "search", "soak", "report", "fit", "calibrate", "list");
}

/// Which part of `Settings` an option belongs to.
enum class Role { Run, Steering, Output };

/// A field of `Settings`, by which code names an option so that a slip cannot compile.
class SettingsField {
 public:
  SettingsField() = default;
  template <class Part, class T>
  SettingsField(T Part::* member) : address_(&(blank_settings().*member)) {}
  template <class T>
  SettingsField(T PolicySettings::* member) : address_(&(blank_settings().policy.*member)) {}
  explicit SettingsField(const void* address) : address_(address) {}
  bool operator==(const SettingsField&) const = default;

  static const Settings& blank_settings();

 private:
  const void* address_ = nullptr;
};

/// One row of the table behind the command line, scenarios, `--help`, results, draws and the docs.
struct Option {
  bool applies_to(Command command) const;
  /// "compare, search".
  std::string command_list() const;
  /// Appends the words that give the option this value.
  void append_to(std::vector<std::string>& words, const std::string& text) const;

  std::string name;
  /// "SIZE". May be left out for choices and on/off, which are then listed.
  std::string placeholder;
  /// May be left out for text, an enum and on/off.
  Domain domain = Domain::text();
  std::string help;
  /// Takes no value on the command line.
  bool flag = false;
  std::vector<Command> commands = {Command::Run, Command::Compare, Command::Search, Command::Soak};
  /// Why the option changes nothing in this configuration ("with --mode none"); empty if it does.
  std::function<std::string(const Config&)> idle;
  /// Throws `UsageError` for a value that the domain allows but the option cannot use.
  std::function<void(const Value&)> check;
  /// An option that cannot be chosen together with this one.
  SettingsField excludes;
  /// Printed commands give it even if nobody chose it, since its default may differ elsewhere.
  bool pinned = false;
  /// It only matters when copies strain their budget.
  bool bears_on_evacuation = false;
  /// What soaks and campaigns draw it from; empty if they leave it alone.
  std::vector<Value> drawn;
  /// How often they turn it at all, rather than leave it to its default.
  double draw_chance = 0.2;
  /// Its values are another program's arguments, which keep their spaces and may be empty.
  bool verbatim = false;

  // `bound` and `in_group` fill in the rest.
  std::string group;
  Role role = Role::Run;
  bool repeats = false;
  SettingsField field;
  std::string default_text;
  std::function<void(Settings&, const Value&)> store;
  /// Absent for no value. Not for an option that repeats.
  std::function<std::optional<Value>(const Settings&)> load;
  /// Applies the default, where a rule decides it.
  std::function<void(Settings&, const Config&)> settle;
};

const std::vector<Option>& all_options();
/// For names that users type. Null if there is no such option.
const Option* find_option(std::string_view name);

/// An option, given as its row or as its field.
class OptionRef {
 public:
  OptionRef(const Option& option) : option_(&option) {}
  OptionRef(SettingsField field);
  template <class Part, class T>
  OptionRef(T Part::* member) : OptionRef(SettingsField(member)) {}

  const Option& operator*() const { return *option_; }
  const Option* operator->() const { return option_; }
  /// In the order of the table.
  auto operator<=>(const OptionRef&) const = default;

 private:
  const Option* option_;
};

/// Throws `UsageError` with the nearest name.
OptionRef option_named(std::string_view name);

}  // namespace evaclab
