#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "heap/base/enums.hpp"
#include "heap/base/units.hpp"

namespace evaclab {

using ParameterValue = std::variant<bool, std::uint64_t, double, Bytes, Duration, std::string>;

/// What `--param` or `--policy-param` may set. The default's type is the parameter's type.
struct Parameter {
  std::string name;
  ParameterValue default_value;
  std::string help;
  std::optional<ParameterValue> least;
  std::optional<ParameterValue> most;
  /// The legal values of a text parameter; empty for any text.
  std::vector<std::string> choices;
  /// Shown in place of the default, if a rule such as `WorkloadType::resolve` chooses the value.
  std::string default_rule;
};

inline Parameter by_rule(std::string rule, Parameter parameter) {
  parameter.default_rule = std::move(rule);
  return parameter;
}

inline Parameter count_parameter(std::string name, std::uint64_t value, std::string help,
                                 std::uint64_t least, std::uint64_t most) {
  return {std::move(name), value, std::move(help), least, most, {}};
}

inline Parameter number_parameter(std::string name, double value, std::string help, double least,
                                  double most) {
  return {std::move(name), value, std::move(help), least, most, {}};
}

inline Parameter probability_parameter(std::string name, double value, std::string help) {
  return number_parameter(std::move(name), value, std::move(help), 0, 1);
}

inline Parameter size_parameter(std::string name, Bytes value, std::string help, Bytes least,
                                Bytes most) {
  return {std::move(name), value, std::move(help), least, most, {}};
}

inline constexpr Duration kLongestTime = std::chrono::days(365);

inline Parameter time_parameter(std::string name, Duration value, std::string help,
                                Duration least = {}) {
  return {std::move(name), value, std::move(help), least, kLongestTime, {}};
}

template <class Enum>
std::vector<std::string> name_list() {
  const auto names = names_of(Enum{});
  return {names.begin(), names.end()};
}

/// For an enum that has a `names_of`.
template <class Enum>
Parameter choice_parameter(std::string name, Enum value, std::string help) {
  return {std::move(name), std::string(name_of(value)), std::move(help), {}, {}, name_list<Enum>()};
}

/// Parameters that contradict each other, or cannot be met. The message is for the user.
class BadParameters : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(bool holds, const std::string& complaint) {
  if (!holds) throw BadParameters(complaint);
}

/// For a sum of shares, such as 0.7 + 0.3, that rounding may have pushed over.
constexpr bool at_most_one(double sum) { return sum <= 1 + 1e-9; }

/// A value for every parameter that a workload or a policy declares.
struct Parameters {
  struct Entry {
    ParameterValue value;
    /// Chosen by the user, not a default.
    bool given = false;
  };

  template <class T>
  const T& get(const std::string& name) const {
    return std::get<T>(entries.at(name).value);
  }
  std::uint64_t count(const std::string& name) const { return get<std::uint64_t>(name); }
  double number(const std::string& name) const { return get<double>(name); }
  Bytes size(const std::string& name) const { return get<Bytes>(name); }
  Duration time(const std::string& name) const { return get<Duration>(name); }
  template <class Enum>
  Enum choice(const std::string& name) const {
    return enum_named<Enum>(get<std::string>(name)).value();
  }
  bool given(const std::string& name) const { return entries.at(name).given; }
  void set(const std::string& name, ParameterValue value) {
    entries.at(name).value = std::move(value);
  }
  void set_unless_given(const std::string& name, ParameterValue value) {
    if (!given(name)) set(name, std::move(value));
  }

  std::map<std::string, Entry, std::less<>> entries;
};

}  // namespace evaclab
