#pragma once

#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "harness/options/config.hpp"
#include "policies/settings.hpp"

// Ties a row of the option table to the field of `PolicySettings` that it sets.

namespace evaclab {

struct PolicyRow {
  Option option;
  std::function<void(const Config&, PolicySettings&)> apply;
};

/// How a field's type appears in the table.
template <class Field>
struct FieldValue {
  static Value from(Field field) {
    if constexpr (std::is_enum_v<Field>) {
      return std::string(name_of(field));
    } else if constexpr (std::is_same_v<Field, Percent>) {
      return field.value;
    } else if constexpr (std::is_same_v<Field, Age>) {
      return field.count();
    } else if constexpr (std::is_same_v<Field, unsigned>) {
      return std::uint64_t{field};
    } else {
      return field;
    }
  }
  static Field in(const Config& config, const std::string& option) {
    if constexpr (std::is_same_v<Field, Percent>) {
      return Percent{config.get<double>(option)};
    } else if constexpr (std::is_same_v<Field, Age> || std::is_same_v<Field, unsigned>) {
      return Field(config.get<std::uint64_t>(option));
    } else {
      return config.get<Field>(option);
    }
  }
};

inline PolicySettings preset_of(const Config& config) {
  return preset_settings(config.get<Preset>("preset"), config.get<Mode>("mode"));
}

/// An option whose default is the preset's value.
template <class Field>
PolicyRow policy_row(Field PolicySettings::* field, Option option) {
  if constexpr (std::is_enum_v<Field>) option.domain = Domain::one_of<Field>();
  if constexpr (std::is_same_v<Field, bool>) option.domain = Domain::on_off();
  option.fallback = Default("by preset", [field](const Config& config) {
    return FieldValue<Field>::from(preset_of(config).*field);
  });
  const std::string name = option.name;
  return {std::move(option), [field, name](const Config& config, PolicySettings& settings) {
            settings.*field = FieldValue<Field>::in(config, name);
          }};
}

/// An option that follows `--evac-waste` or `--heuristic` unless it is set, also by the preset.
template <class Field, class InForce>
PolicyRow policy_row(std::optional<Field> PolicySettings::* field, std::string follows,
                     InForce in_force, Option option) {
  option.fallback = Default(std::move(follows), [in_force](const Config& config) {
    PolicySettings settings = preset_of(config);
    settings.evac_waste = config.get<double>("evac-waste");
    settings.heuristic = config.get<Heuristic>("heuristic");
    return FieldValue<Field>::from(std::invoke(in_force, settings));
  });
  const std::string name = option.name;
  return {std::move(option), [field, name](const Config& config, PolicySettings& settings) {
            settings.*field = FieldValue<Field>::in(config, name);
          }};
}

}  // namespace evaclab
