#include "policies/registry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "policies/idleness.hpp"

namespace evaclab {
namespace {

const PolicyParameter* parameter_named(const std::vector<PolicyParameter>& parameters,
                                       std::string_view name) {
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

bool are_alike(const Parameter& one, const Parameter& other) {
  return std::tie(one.default_value, one.least, one.most, one.choices) ==
         std::tie(other.default_value, other.least, other.most, other.choices);
}

bool allows(const Parameter& parameter, const ParameterValue& value) {
  const auto* const text = std::get_if<std::string>(&value);
  return value.index() == parameter.default_value.index() &&
         value >= parameter.least.value_or(value) && value <= parameter.most.value_or(value) &&
         (text == nullptr || parameter.choices.empty() ||
          std::ranges::count(parameter.choices, *text) > 0);
}

/// What keeps the other policies of that kind from running.
std::string rival(PolicyKind kind, const PolicySettings& settings, Mode mode) {
  std::string overruled;
  if (kind == PolicyKind::Trigger) overruled = idle::unless_adaptive(settings, mode);
  if (kind == PolicyKind::Pacing) overruled = idle::without_concurrency(settings, mode);
  if (kind == PolicyKind::Tenuring) overruled = idle::with_fixed_age(settings, mode);
  if (!overruled.empty()) return overruled;
  return fmt::format("with --{} {}", name_of(kind), settings.policy_in_force(kind));
}

}  // namespace

void PolicyRegistry::add_type(PolicyType type) {
  require(std::ranges::count(names(type.kind), type.name) == 0,
          fmt::format("the name of the {} policy '{}' is taken", name_of(type.kind), type.name));
  for (const PolicyParameter& parameter : type.parameters) {
    require(allows(parameter, parameter.default_value),
            fmt::format("the default of '{}' is not within its bounds, or not of their type",
                        parameter.name));
  }
  if (!type.wraps.empty()) {
    for (const PolicyParameter& inherited : find(type.kind, type.wraps).parameters) {
      require(parameter_named(type.parameters, inherited.name) == nullptr,
              fmt::format("'{}' has the parameter '{}' already, from '{}'", type.name,
                          inherited.name, type.wraps));
      type.parameters.push_back(inherited);
    }
  }
  types_.push_back(std::move(type));
}

std::vector<std::string> PolicyRegistry::names(PolicyKind kind) const {
  std::vector<std::string> found;
  for (const PolicyType& type : types_) {
    if (type.kind == kind) found.push_back(type.name);
  }
  return found;
}

const PolicyType& PolicyRegistry::find(PolicyKind kind, std::string_view name) const {
  for (const PolicyType& type : types_) {
    if (type.kind == kind && type.name == name) return type;
  }
  throw BadParameters(fmt::format("there is no {} policy '{}'; there are: {}", name_of(kind), name,
                                  fmt::join(names(kind), ", ")));
}

std::vector<PolicyParameter> PolicyRegistry::parameters_in_force(
    const PolicySettings& settings) const {
  std::vector<PolicyParameter> all;
  for (const PolicyKind kind : all_of<PolicyKind>()) {
    const PolicyType& type = find(kind, settings.policy_in_force(kind));
    for (const PolicyParameter& parameter : type.parameters) {
      const PolicyParameter* const earlier = parameter_named(all, parameter.name);
      if (earlier == nullptr) {
        all.push_back(parameter);
      } else if (!are_alike(*earlier, parameter)) {
        throw BadParameters(fmt::format(
            "the {} policy '{}' and another declare the parameter '{}' differently; rename one",
            name_of(kind), type.name, parameter.name));
      }
    }
  }
  return all;
}

Parameters PolicyRegistry::parameter_values(const PolicySettings& settings) const {
  const std::vector<PolicyParameter> declared = parameters_in_force(settings);
  Parameters values = settings.parameters;
  for (const auto& [name, entry] : values.entries) {
    const PolicyParameter* const parameter = parameter_named(declared, name);
    require(parameter != nullptr, fmt::format("no policy in force has a parameter '{}'", name));
    require(allows(*parameter, entry.value),
            fmt::format("the value of '{}' is out of range or of another type", name));
  }
  for (const PolicyParameter& parameter : declared) {
    values.entries.try_emplace(parameter.name, Parameters::Entry{parameter.default_value});
  }
  return values;
}

bool PolicyRegistry::has_parameter(std::string_view name) const {
  return std::ranges::any_of(types_, [&](const PolicyType& type) {
    return parameter_named(type.parameters, name) != nullptr;
  });
}

std::string PolicyRegistry::parameter_idleness(std::string_view name,
                                               const PolicySettings& settings, Mode mode) const {
  std::string why = idle::without_collector(settings, mode);
  if (!why.empty()) return why;
  for (const PolicyType& type : types_) {
    const PolicyParameter* const parameter = parameter_named(type.parameters, name);
    if (parameter == nullptr) continue;
    const bool runs = type.name == settings.policy_in_force(type.kind) &&
                      (type.kind != PolicyKind::Tenuring || mode == Mode::Generational);
    if (runs) {
      why = parameter->idle ? parameter->idle(settings, mode) : "";
      if (why.empty()) break;
    } else if (why.empty()) {
      why = rival(type.kind, settings, mode);
    }
  }
  return why;
}

}  // namespace evaclab
