#include "harness/support/errors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "harness/support/edit_distance.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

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
