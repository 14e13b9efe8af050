#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace evaclab {

/// Bad usage or input, or an output that cannot be written. The program prints it and exits 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs `action`, and puts "PLACE: " before the message of any `UsageError`.
template <class Action>
auto blaming(const std::string& place, const Action& action) {
  try {
    return action();
  } catch (const UsageError& error) {
    throw UsageError(place + ": " + error.what());
  }
}

/// "unknown KIND 'NAME'; did you mean 'NEAREST'?", without the guess if no name is near.
std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& known);

/// The `name` of each item.
template <class Items>
std::vector<std::string> names_in(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

/// The item with this `name`. Throws `UsageError` with the nearest one.
template <class Items>
const auto& item_named(const Items& items, std::string_view kind, std::string_view name) {
  for (const auto& item : items) {
    if (item.name == name) return item;
  }
  throw UsageError(unknown_name(kind, name, names_in(items)));
}

/// Prints "evaclab: TEXT" on stderr.
void warn(std::string_view text);

/// Whether `write` succeeded. If not it prints why, since one output must not cost the others.
bool try_output(const auto& write) {
  try {
    write();
    return true;
  } catch (const UsageError& error) {
    warn(error.what());
    return false;
  }
}

}  // namespace evaclab
