#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace evaclab {

/// An enum gets its user-facing names from an overload of `names_of`, in declaration order.
template <class... Text>
constexpr auto enum_names(Text... names) {
  return std::array<std::string_view, sizeof...(Text)>{names...};
}

template <class Enum>
inline constexpr std::size_t kEnumSize = names_of(Enum{}).size();

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr auto all_of() {
  std::array<Enum, kEnumSize<Enum>> values{};
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<Enum>(i);
  return values;
}

template <class Enum>
constexpr std::optional<Enum> enum_named(std::string_view name) {
  for (const Enum value : all_of<Enum>()) {
    if (name_of(value) == name) return value;
  }
  return std::nullopt;
}

template <class Enum, class Value>
struct EnumMap {
  constexpr Value& operator[](Enum key) { return values[static_cast<std::size_t>(key)]; }
  constexpr const Value& operator[](Enum key) const {
    return values[static_cast<std::size_t>(key)];
  }

  std::array<Value, kEnumSize<Enum>> values{};
};

}  // namespace evaclab
