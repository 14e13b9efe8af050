#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "heap/base/units.hpp"

namespace evaclab {

using ParameterValue = std::variant<bool, std::uint64_t, double, Bytes, Duration, std::string>;

/// What `--param NAME=VALUE` may set. The default's type is the parameter's type.
struct Parameter {
  std::string name;
  ParameterValue default_value;
  std::string help;
  std::optional<ParameterValue> least;
  std::optional<ParameterValue> most;
  /// The legal values of a text parameter; empty for any text.
  std::vector<std::string> choices;
};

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

inline Parameter time_parameter(std::string name, Duration value, std::string help,
                                Duration least = {}) {
  return {std::move(name), value, std::move(help), least, Duration(std::chrono::days(365)), {}};
}

/// Parameters that contradict each other, or cannot be met. The message is for the user.
class BadParameters : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A value for every parameter that a workload declares.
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
  bool given(const std::string& name) const { return entries.at(name).given; }
  void set(const std::string& name, ParameterValue value) {
    entries.at(name).value = std::move(value);
  }
  void set_unless_given(const std::string& name, ParameterValue value) {
    if (!given(name)) set(name, std::move(value));
  }

  std::map<std::string, Entry> entries;
};

}  // namespace evaclab
