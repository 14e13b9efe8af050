#include "harness/config/option.hpp"

#include <algorithm>

#include "harness/config/binding.hpp"
#include "harness/support/errors.hpp"

namespace evaclab {

const Settings& SettingsField::blank_settings() {
  static const Settings settings;
  return settings;
}

bool Option::applies_to(Command command) const {
  if (command != Command::Fit) return std::ranges::count(commands, command) > 0;
  // What describes a JVM and its machine, and what overrides the load that its log shows.
  const std::initializer_list<SettingsField> others = {
      &Settings::parameters, &Settings::threads, &Settings::warmup, &Settings::duration,
      &Settings::cores,      &Settings::costs,   &Settings::scale,  &Settings::jvm_flags};
  const bool is_of_jvm = role == Role::Run && group != "Load" && group != "Checking" &&
                         group != "Simulation" && group != "JVM";
  return is_of_jvm || std::ranges::count(others, field) > 0;
}

std::string Option::command_list() const {
  std::string list;
  for (const Command command : commands) list.append(list.empty() ? "" : ", ") += name_of(command);
  return list;
}

void Option::append_to(std::vector<std::string>& words, const std::string& text) const {
  if (flag && text == "on") {
    words.push_back("--" + name);
  } else if (flag || verbatim || text.starts_with('-')) {
    words.push_back("--" + name + "=" + text);
  } else {
    words.insert(words.end(), {"--" + name, text});
  }
}

Options in_group(const std::string& title, Options options) {
  for (Option& option : options) option.group = title;
  return options;
}

const std::vector<Option>& all_options() {
  static const Options table = [] {
    Options rows;
    for (const auto part :
         {load_options, heap_options, collector_options, checking_options, simulation_options,
          jvm_options, output_options, experiment_options, scheduling_options, soak_options}) {
      std::ranges::move(part(), std::back_inserter(rows));
    }
    return rows;
  }();
  return table;
}

const Option* find_option(std::string_view name) {
  const auto found = std::ranges::find(all_options(), name, &Option::name);
  return found == all_options().end() ? nullptr : &*found;
}

OptionRef::OptionRef(SettingsField field)
    : option_(&*std::ranges::find(all_options(), field, &Option::field)) {}

OptionRef option_named(std::string_view name) { return item_named(all_options(), "option", name); }

}  // namespace evaclab
