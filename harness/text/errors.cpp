#include "harness/text/errors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "harness/text/strings.hpp"

namespace evaclab {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& known) {
  std::string message = fmt::format("unknown {} '{}'", kind, name);
  if (known.empty()) return message;
  const std::string typed = lower_case(name);
  const auto remoteness = [&](const std::string& candidate) {
    const std::string lower = lower_case(candidate);
    const std::size_t distance = edit_distance(typed, lower);
    // A fragment of a name is as good as a slip of one letter.
    const bool fragment = typed.size() > 2 && lower.find(typed) != std::string::npos;
    return std::pair(fragment ? std::min<std::size_t>(distance, 1) : distance, distance);
  };
  return fmt::format("{}; did you mean '{}'?", message,
                     *std::ranges::min_element(known, {}, remoteness));
}

void warn(std::string_view text) { std::fputs(fmt::format("evaclab: {}\n", text).c_str(), stderr); }

}  // namespace evaclab
