#include "harness/config/policy_choices.hpp"

#include "harness/config/binding.hpp"
#include "harness/config/config.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"
#include "policies/idleness.hpp"
#include "policies/options.hpp"

namespace evaclab {
namespace {

auto idle_by(const Idleness& idleness) {
  return [idleness](const Config& config) { return idleness(config->policy, config->mode); };
}

Option option_for(const PolicyOption& declared) {
  Option option{
      .name = declared.parameter.name,
      .placeholder = declared.placeholder,
      .domain = Domain::of(declared.parameter),
      .help = declared.parameter.help,
      .idle = idle_by(declared.idle),
      .bears_on_evacuation = declared.bears_on_evacuation,
      .drawn = declared.draws,
      .group = declared.group,
      .field = SettingsField(declared.address_in(SettingsField::blank_settings().policy)),
      .default_text = declared.parameter.default_rule,
      .store = [set = declared.set](Settings& settings,
                                    const Value& value) { set(settings.policy, value); },
      .load = [get = declared.get](const Settings& settings) { return get(settings.policy); }};
  // Every other default follows the preset.
  if (option.field == &PolicySettings::preset) option.draw_chance = 1;
  // Only the plugins can tell which names there are.
  if (enum_named<PolicyKind>(option.name))
    option.placeholder = joined(std::exchange(option.domain.choices, {}), "|") + "|NAME";
  return option;
}

void choose_policy_parameters(const Choices& choices, const PolicyRegistry& registry,
                              Settings& settings) {
  const std::vector<PolicyParameter> in_force = registry.parameters_in_force(settings.policy);
  for (const auto& entry : choices.policy_parameters) {
    const std::string& name = entry.first;
    if (!registry.has_parameter(name) && find_option(name) != nullptr)
      throw UsageError(entry.second.origin + ": that is an option of its own, --" + name);
    // That of a policy which is not in force is idle here, but another arm may have a use for it.
    if (registry.has_parameter(name) && std::ranges::count(in_force, name, &Parameter::name) == 0)
      continue;
    settings.policy.parameters.entries[name] = blaming(entry.second.origin, [&] {
      return Parameters::Entry{
          Domain::of(item_named(in_force, "policy parameter", name)).parse(entry.second.text),
          true};
    });
  }
  settings.policy_parameters = registry.parameter_values(settings.policy);
}

}  // namespace

Options collector_options() {
  Options options;
  std::ranges::transform(policy_options(), std::back_inserter(options), option_for);
  options.push_back(
      bound(&Settings::policy_parameters,
            {.name = "policy-param",
             .placeholder = "NAME=VALUE",
             .help = "Set a parameter of a chosen policy. `evaclab list policies` has the names.",
             .group = "Policy"}));
  options.push_back(
      bound(&Settings::census,
            {.name = "census",
             .help = "Whether ages are counted while marking, or while copying for the next cycle.",
             .idle = idle_by(idle::without_generations),
             .drawn = {std::string(name_of(CensusPoint::Evacuation))},
             .group = "Promotion"}));
  return options;
}

void choose_policies(const Choices& choices, const PolicyRegistry& registry, Settings& settings) {
  std::map<std::string, Value> given;
  for (const PolicyOption& declared : policy_options(registry)) {
    const OptionRef option = option_named(declared.parameter.name);
    if (!choices.has(option)) continue;
    const Choice& choice = choices.last(option);
    given[option->name] =
        blaming(choice.origin, [&] { return Domain::of(declared.parameter).parse(choice.text); });
  }
  try {
    settings.policy = resolve_policy_settings(given, settings.mode);
    choose_policy_parameters(choices, registry, settings);
  } catch (const BadParameters& error) {
    throw UsageError(error.what());
  }
}

}  // namespace evaclab
