#include "harness/support/errors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

/// Swapping two neighbours counts as one slip.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  for (std::size_t i = 0; i < from.size(); ++i) {
    const std::vector<std::size_t> two_above = std::exchange(above, row);
    row[0] = i + 1;
    for (std::size_t j = 0; j < to.size(); ++j) {
      row[j + 1] = std::min({above[j] + (from[i] == to[j] ? 0 : 1), above[j + 1] + 1, row[j] + 1});
      if (i > 0 && j > 0 && from[i] == to[j - 1] && from[i - 1] == to[j]) {
        row[j + 1] = std::min(row[j + 1], two_above[j - 1] + 1);
      }
    }
  }
  return row.back();
}

std::string letters_of(std::string_view name) {
  return lower_case(name.substr(std::min(name.find_first_not_of('-'), name.size())));
}

}  // namespace

std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& known) {
  std::string message = fmt::format("unknown {} '{}'", kind, name);
  if (known.empty()) return message;
  const std::string typed = letters_of(name);
  const auto remoteness = [&](const std::string& candidate) {
    const std::string lower = letters_of(candidate);
    const std::size_t distance = edit_distance(typed, lower);
    // A fragment of a name is as good as a slip of one letter.
    const bool fragment = typed.size() > 2 && lower.find(typed) != std::string::npos;
    return std::pair(fragment ? std::min<std::size_t>(distance, 1) : distance, distance);
  };
  const std::string& nearest = *std::ranges::min_element(known, {}, remoteness);
  // A guess that is further off than a slip in every four letters misleads.
  if (remoteness(nearest).first > std::max<std::size_t>(typed.size() / 4, 1)) return message;
  return fmt::format("{}; did you mean '{}'?", message, nearest);
}

void warn(std::string_view text) { std::fputs(fmt::format("evaclab: {}\n", text).c_str(), stderr); }

}  // namespace evaclab
