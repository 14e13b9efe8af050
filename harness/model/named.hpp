#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "heap/base/enums.hpp"

namespace evaclab {

/// An optional that documents show even when it is empty, since that is an answer too.
template <class T>
struct Nullable : std::optional<T> {
  using std::optional<T>::optional;
  Nullable(const std::optional<T>& value) : std::optional<T>(value) {}
};

template <class Enum, class T>
std::map<Enum, T> as_map(const EnumMap<Enum, T>& values) {
  std::map<Enum, T> map;
  for (const Enum key : all_of<Enum>()) map[key] = values[key];
  return map;
}

/// Values under names that users or plugins choose, in the order that they were added.
template <class T>
struct Named {
  void add(std::string name, T value) { entries.emplace_back(std::move(name), std::move(value)); }
  /// Null if there is none.
  const T* find(std::string_view name) const {
    const auto found = std::ranges::find(entries, name, &std::pair<std::string, T>::first);
    return found == entries.end() ? nullptr : &found->second;
  }
  bool operator==(const Named&) const = default;

  std::vector<std::pair<std::string, T>> entries;
};

}  // namespace evaclab
