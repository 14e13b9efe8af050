#include <algorithm>

#include "harness/option_groups/groups.hpp"
#include "harness/options/config.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/strings.hpp"
#include "policies/idleness.hpp"
#include "policies/options.hpp"

namespace evaclab {
namespace {

PolicySettings chosen_policy_settings(const Config& config) {
  static const std::vector<PolicyOption> rows = policy_options();
  std::map<std::string, Value> given;
  for (const PolicyOption& row : rows) {
    const std::string& name = row.parameter.name;
    if (config.given(name)) given[name] = config.value(name).value();
  }
  try {
    return resolve_policy_settings(given, config.get<Mode>("mode"));
  } catch (const BadParameters& error) {
    throw UsageError(error.what());
  }
}

auto idle_by(const Idleness& idleness) {
  return [idleness](const Config& config) {
    return idleness(chosen_policy_settings(config), config.get<Mode>("mode"));
  };
}

Option option_for(const PolicyOption& row) {
  Option option{.name = row.parameter.name,
                .placeholder = row.placeholder,
                .domain = Domain::of(row.parameter),
                .fallback = Default(row.parameter.default_rule,
                                    [get = row.get](const Config& config) {
                                      return get(chosen_policy_settings(config));
                                    }),
                .help = row.parameter.help,
                .idle = idle_by(row.idle)};
  option.domain.plugins_add_choices = enum_named<PolicyKind>(option.name).has_value();
  return option;
}

void check_policies(const Config& config) {
  const PolicyRegistry registry = available_policies(config.choices());
  for (const PolicyKind kind : all_of<PolicyKind>()) {
    const std::string option(name_of(kind));
    const auto name = config.get<std::string>(option);
    blaming("--" + option, [&] { return Domain::one_of(registry.names(kind)).parse(name); });
  }
  policy_settings(config);
}

}  // namespace

std::vector<OptionGroup> policy_option_groups() {
  std::vector<OptionGroup> groups;
  for (const PolicyOption& row : policy_options()) groups.push_back({row.group, {option_for(row)}});
  groups.push_back({"Policy",
                    {{.name = "policy-param",
                      .placeholder = "NAME=VALUE",
                      .help = "Set a parameter of a chosen policy.",
                      .repeats = true,
                      .check_text = split_assignment}},
                    check_policies});
  groups.push_back(
      {"Promotion",
       {{.name = "census",
         .domain = Domain::one_of<CensusPoint>(),
         .fallback = Default(std::string(name_of(CensusPoint::Mark))),
         .help = "Whether ages are counted while marking, or while copying for the next cycle.",
         .idle = idle_by(idle::without_generations)}}});
  return groups;
}

PolicySettings policy_settings(const Config& config) {
  PolicySettings settings = chosen_policy_settings(config);
  const PolicyRegistry registry = available_policies(config.choices());
  try {
    const std::vector<PolicyParameter> declared = registry.parameters_in_force(settings);
    for (const std::string& assignment : config.all("policy-param")) {
      const auto [name, text] = split_assignment(assignment);
      const std::string why = registry.parameter_idleness(name, settings, config.get<Mode>("mode"));
      require(why.empty(), "--policy-param " + name + " has no effect " + why);
      const Parameter& parameter = item_named(declared, "policy parameter", name);
      settings.parameters.entries[name] = {Domain::of(parameter).parse(text), true};
    }
  } catch (const BadParameters& error) {
    throw UsageError(error.what());
  }
  return settings;
}

Policies policies_for(const Config& config) {
  try {
    return make_policies(policy_settings(config), heap_settings(config),
                         available_policies(config.choices()));
  } catch (const BadParameters& error) {
    throw UsageError(error.what());
  } catch (const PolicyFault& fault) {
    throw UsageError(fault.what());
  }
}

}  // namespace evaclab
