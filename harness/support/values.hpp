#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "heap/base/enums.hpp"
#include "heap/base/parameters.hpp"

namespace evaclab {

using Value = ParameterValue;

/// The values that an option or a parameter may take.
struct Domain {
  /// Any value of the right type.
  Value type;
  std::optional<Value> least;
  std::optional<Value> most;
  /// For text; empty for any. Letter case does not matter.
  std::vector<std::string> choices;

  static Domain on_off() { return {false}; }
  static Domain text() { return {std::string()}; }
  static Domain count(std::uint64_t least, std::uint64_t most) { return {least, least, most}; }
  static Domain number(double least, double most) { return {least, least, most}; }
  static Domain size(Bytes least, Bytes most) { return {least, least, most}; }
  static Domain time(Duration least, Duration most) { return {least, least, most}; }
  static Domain one_of(std::vector<std::string> choices) {
    return {std::string(), {}, {}, std::move(choices)};
  }
  template <class Enum>
  static Domain one_of() {
    constexpr auto names = names_of(Enum{});
    return one_of({names.begin(), names.end()});
  }
  static Domain of(const Parameter& parameter) {
    return {parameter.default_value, parameter.least, parameter.most, parameter.choices};
  }

  /// Throws `UsageError`, saying what would be right.
  Value parse(std::string_view text) const;
  /// "1 to 4096", "fixed, adaptive"; empty if anything of the type goes.
  std::string describe() const;
};

/// Exact: parsing it gives the value again. "512m", "20s", "on".
std::string spell(const Value& value);

// Rounded for people: "1.25 MiB", "310 us", "12,345", "0.998".
std::string format_bytes(double bytes);
std::string format_seconds(double seconds);
std::string format_number(double number);
inline std::string format_seconds(Duration time) { return format_seconds(to_seconds(time)); }
/// "1 cycle", "12 cycles".
std::string counted(auto count, const std::string& noun) {
  return format_number(static_cast<double>(count)) + " " + noun + (count == 1 ? "" : "s");
}
inline std::string format_bytes(Bytes bytes) { return format_bytes(bytes.as_double()); }

}  // namespace evaclab
