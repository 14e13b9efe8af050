#pragma once

#include <type_traits>
#include <utility>

#include "harness/config/option.hpp"

// Ties a row of the option table to the field of `Settings` that it sets.

namespace evaclab {

template <class T>
concept Optional = requires(T value) { value.reset(); };
template <class T>
concept List = requires(T value) { value.emplace_back(); };

template <class T>
void store_value(T& field, const Value& value) {
  if constexpr (Optional<T>) {
    store_value(field.emplace(), value);
  } else if constexpr (List<T>) {
    store_value(field.emplace_back(), value);
  } else if constexpr (std::is_enum_v<T>) {
    field = enum_named<T>(std::get<std::string>(value)).value();
  } else if constexpr (std::is_same_v<T, unsigned>) {
    field = static_cast<unsigned>(std::get<std::uint64_t>(value));
  } else if constexpr (std::is_same_v<T, RegionSize>) {
    field = RegionSize(std::get<Bytes>(value));
  } else if constexpr (std::is_same_v<T, Metric>) {
    field = Metric::named(std::get<std::string>(value));
  } else if constexpr (requires { T::parse(""); }) {
    field = T::parse(std::get<std::string>(value));
  } else {
    field = std::get<T>(value);
  }
}

template <class T>
std::optional<Value> value_of_field(const T& field) {
  if constexpr (Optional<T>) {
    return field ? value_of_field(*field) : std::nullopt;
  } else if constexpr (std::is_enum_v<T>) {
    return std::string(name_of(field));
  } else if constexpr (std::is_same_v<T, unsigned>) {
    return std::uint64_t{field};
  } else if constexpr (std::is_same_v<T, RegionSize>) {
    return field.bytes();
  } else if constexpr (std::is_same_v<T, Metric>) {
    return field.name();
  } else {
    return field;
  }
}

/// A default that depends on other options. It may rely on all that were given, on the workload,
/// `simulate` and the region size, and on the options above its own in the table.
template <class T>
struct DefaultRule {
  std::string description;
  std::function<T(const Config&)> compute;
};

template <class T>
Domain domain_of(const T& field, const Domain& stated) {
  if constexpr (Optional<T>) return domain_of(typename T::value_type(), stated);
  if constexpr (std::is_enum_v<T>) return Domain::one_of<T>();
  return std::is_same_v<decltype(field), const bool&> ? Domain::on_off() : stated;
}

/// Without a rule, the default is the field's initial value.
template <class Part, class T>
Option bound(T Part::* field, Option row, const std::type_identity_t<DefaultRule<T>>& rule = {}) {
  row.field = field;
  row.role = std::is_same_v<Part, Outputs>    ? Role::Output
             : std::is_same_v<Part, Steering> ? Role::Steering
                                              : Role::Run;
  row.domain = domain_of(T(), row.domain);
  row.repeats = List<T> || std::is_same_v<T, Parameters>;
  row.default_text = rule.description;
  // `Choices` keeps parameters by their names until their owner is known.
  if constexpr (!std::is_same_v<T, Parameters>) {
    row.store = [field](Settings& settings, const Value& value) {
      store_value(settings.*field, value);
    };
    if constexpr (!List<T>) {
      row.load = [field](const Settings& settings) { return value_of_field(settings.*field); };
      const std::optional<Value> initial = row.load(SettingsField::blank_settings());
      if (initial && !rule.compute && !row.flag) row.default_text = spell(*initial);
    }
  }
  if (rule.compute) {
    row.settle = [field, rule](Settings& settings, const Config& config) {
      settings.*field = rule.compute(config);
    };
  }
  return row;
}

using Options = std::vector<Option>;

/// Groups with the same title are shown as one.
Options in_group(const std::string& title, Options options);

// The parts of the table.
Options load_options();
Options heap_options();
Options collector_options();
Options checking_options();
Options simulation_options();
Options jvm_options();
Options output_options();
Options experiment_options();
Options scheduling_options();
Options soak_options();

std::string idle_on_real_threads(const Config& config);

}  // namespace evaclab
