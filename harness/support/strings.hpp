#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace evaclab {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
/// The pieces are trimmed.
std::vector<std::string> split(std::string_view text, char separator);
std::string joined(const std::vector<std::string>& pieces, std::string_view separator);
std::string replaced(std::string text, std::string_view from, std::string_view to);
/// Splits "NAME=VALUE" and trims both. Throws `UsageError` without an equals sign.
std::pair<std::string, std::string> split_assignment(std::string_view text);

/// One line that a POSIX shell splits into these words again.
std::string shell_line(const std::vector<std::string>& words);

/// Breaks at spaces to fit 100 columns, for text that starts at column `indent`.
std::string wrapped(std::string_view text, std::size_t indent);

using Table = std::vector<std::vector<std::string>>;

/// Aligns cells in columns, a line for each row. `alignment` has an 'l' or 'r' for each column, and
/// its last letter serves any further ones.
std::string columns(const Table& rows, std::string_view alignment = "l");

template <class T>
void add_once(std::vector<T>& list, const T& item) {
  if (std::ranges::count(list, item) == 0) list.push_back(item);
}

}  // namespace evaclab
