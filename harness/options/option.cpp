#include "harness/options/option.hpp"

#include <algorithm>

#include "harness/option_groups/groups.hpp"

namespace evaclab {

bool Option::applies_to(Command command) const {
  return std::ranges::find(commands, command) != commands.end();
}

std::string Option::command_list() const {
  std::string list;
  for (const Command command : commands) list.append(list.empty() ? "" : ", ") += name_of(command);
  return list;
}

const std::vector<OptionGroup>& option_table() {
  static const std::vector<OptionGroup> table = [] {
    std::vector<OptionGroup> groups;
    for (const auto part :
         {load_option_groups, heap_option_groups, policy_option_groups, checking_option_groups,
          experiment_option_groups, report_option_groups}) {
      for (OptionGroup& group : part()) groups.push_back(std::move(group));
    }
    return groups;
  }();
  return table;
}

const std::vector<Option>& all_options() {
  static const std::vector<Option> options = [] {
    std::vector<Option> rows;
    for (const OptionGroup& group : option_table()) {
      rows.insert(rows.end(), group.options.begin(), group.options.end());
    }
    return rows;
  }();
  return options;
}

const Option* find_option(std::string_view name) {
  const auto found = std::ranges::find(all_options(), name, &Option::name);
  return found == all_options().end() ? nullptr : &*found;
}

}  // namespace evaclab
