#include "harness/config/draw.hpp"

#include <fmt/core.h>

#include "harness/config/policy_choices.hpp"
#include "harness/config/preflight.hpp"
#include "harness/support/errors.hpp"
#include "policies/options.hpp"

namespace evaclab {
namespace {

/// About thirty are in force, so a draw turns a few.
constexpr double kParameterChance = 0.1;

void require_effect(const Choice& choice, const std::string& idleness) {
  if (idleness.empty() || choice.source != Source::CommandLine) return;
  throw UsageError(fmt::format("{} has no effect {}", choice.origin, idleness));
}

}  // namespace

void Draw::choose(OptionRef option, const std::vector<Value>& values) {
  if (fixed_.has(option)) return;
  choices.options.erase(option);
  choices.imply(option, values.at(random_.below(values.size())));
}

void Draw::choose_collector() {
  const PolicyRegistry& registry = extensions_for(fixed_).policies;
  for (const Option& option : all_options()) {
    std::vector<Value> values = option.drawn;
    // Whoever names a plugin wants its policies tried too.
    if (const auto kind = enum_named<PolicyKind>(option.name)) {
      const std::vector<std::string> names = registry.names(*kind);
      values.insert(values.end(), names.begin() + std::ssize(built_in_policies().names(*kind)),
                    names.end());
    }
    if (!values.empty() && random_.chance(option.draw_chance)) choose(option, values);
  }
  choose_policy_parameters(registry);
}

void Draw::choose_policy_parameters(const PolicyRegistry& registry) {
  Settings settings = choices.chosen();
  choose_policies(choices, registry, settings);
  for (const PolicyParameter& parameter : registry.parameters_in_force(settings.policy)) {
    if (!random_.chance(kParameterChance)) continue;
    const std::vector<Value> values =
        parameter.draws.empty() ? values_to_draw(parameter) : parameter.draws;
    choices.policy_parameters.set(parameter.name,
                                  {spell(values.at(random_.below(values.size()))), Source::Implied,
                                   "--policy-param " + parameter.name});
  }
}

Config first_sound_draw(const std::function<Choices(int attempt)>& draw) {
  for (int attempt = 1;; ++attempt) {
    try {
      Config config(draw(attempt));
      for (const auto& [option, list] : config.choices().options)
        require_effect(list.back(), config.idleness(*option));
      for (const auto& [name, choice] : config.choices().policy_parameters)
        require_effect(choice, config.idleness_of_policy_parameter(name));
      check_memory(config);
      return config;
    } catch (const UsageError&) {
      if (attempt == kMostDraws) throw;
    }
  }
}

Config with_drawn_collector(const Choices& fixed) {
  if (fixed.chosen().mode == Mode::None)
    require_effect(fixed.last(&Settings::draw), "with --mode none");
  Random random(fixed.chosen().seed);
  return first_sound_draw([&](int /*attempt*/) {
    Draw draw(fixed, random);
    draw.choose_collector();
    return draw.choices;
  });
}

}  // namespace evaclab
