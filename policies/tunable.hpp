#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "policies/registry.hpp"

namespace evaclab {

template <class T>
ParameterValue to_value(const T& typed) {
  if constexpr (std::is_enum_v<T>) {
    return std::string(name_of(typed));
  } else if constexpr (std::is_same_v<T, Percent>) {
    return typed.value;
  } else if constexpr (std::is_same_v<T, Age> || std::is_same_v<T, RegionCount>) {
    return typed.count();
  } else if constexpr (std::is_same_v<T, unsigned>) {
    return std::uint64_t{typed};
  } else {
    return typed;
  }
}

template <class T>
T from_value(const ParameterValue& value) {
  if constexpr (std::is_enum_v<T>) {
    return enum_named<T>(std::get<std::string>(value)).value();
  } else if constexpr (std::is_same_v<T, Percent>) {
    return Percent{std::get<double>(value)};
  } else if constexpr (std::is_same_v<T, Age> || std::is_same_v<T, RegionCount> ||
                       std::is_same_v<T, unsigned>) {
    return static_cast<T>(std::get<std::uint64_t>(value));
  } else {
    return std::get<T>(value);
  }
}

/// A constant of a built-in policy that `--policy-param` can change.
template <class T>
struct Tunable {
  T in(const PolicySettings& settings) const {
    const auto found = settings.parameters.entries.find(name);
    return found == settings.parameters.entries.end() ? usual : from_value<T>(found->second.value);
  }
  void declare_in(std::vector<PolicyParameter>& parameters) const {
    parameters.emplace_back(Parameter{std::string(name), to_value(usual), std::string(help),
                                      to_value(least), to_value(most)},
                            idle);
    if (drawn) parameters.back().draws = {to_value(drawn->first), to_value(drawn->second)};
  }

  std::string_view name;
  T usual;
  T least;
  T most;
  std::string_view help;
  std::string (*idle)(const PolicySettings&, Mode) = nullptr;
  /// What soaks and campaigns try, if not the whole range.
  std::optional<std::pair<T, T>> drawn;
};

/// Those that a policy shares with others, and then its own.
template <class... T>
std::vector<PolicyParameter> declare(std::vector<PolicyParameter> shared,
                                     const Tunable<T>&... own) {
  (own.declare_in(shared), ...);
  return shared;
}

}  // namespace evaclab
