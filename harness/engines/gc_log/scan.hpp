#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "heap/base/units.hpp"

// Figures in a log's text. One that no JVM could have written is absent, so none can overflow.

namespace evaclab::jvm_log {

using Text = std::string_view;

inline constexpr Duration kLongestTime = std::chrono::years(100);

/// Stops at `kLongestTime`.
constexpr void add_time(Duration& total, Duration more) {
  total = std::min(total + more, kLongestTime);
}

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool has(Text text, Text part) { return text.find(part) != Text::npos; }

/// Most tests fail at the first letter, which saves a call.
[[gnu::always_inline]] constexpr bool starts(Text text, Text prefix) {
  return !text.empty() && text[0] == prefix[0] && text.starts_with(prefix);
}

[[gnu::always_inline]] constexpr bool eat(Text& text, Text prefix) {
  if (!starts(text, prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

constexpr void eat_spaces(Text& text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
}

constexpr Text without_trailing_space(Text text) {
  while (!text.empty() && static_cast<unsigned char>(text.back()) <= ' ') text.remove_suffix(1);
  return text;
}

/// Empty if the marker is not there.
constexpr Text after(Text text, Text marker) {
  const std::size_t at = text.find(marker);
  return at == Text::npos ? Text() : text.substr(at + marker.size());
}

[[gnu::always_inline]] constexpr std::optional<std::uint64_t> eat_count(Text& text) {
  eat_spaces(text);
  std::uint64_t count = 0;
  std::size_t digits = 0;
  for (const char letter : text) {
    if (!is_digit(letter)) break;
    count = count * 10 + static_cast<std::uint64_t>(letter - '0');
    ++digits;
  }
  text.remove_prefix(digits);
  return digits > 0 && digits < 20 ? std::optional(count) : std::nullopt;
}

/// "12.5" or "12,5" times `unit`.
[[gnu::always_inline]] constexpr std::optional<Duration> eat_time(Text& text, Duration unit) {
  const auto whole = eat_count(text);
  if (!whole || *whole > static_cast<std::uint64_t>(kLongestTime / unit)) return std::nullopt;
  Duration time = unit * static_cast<std::int64_t>(*whole);
  if (text.size() < 2 || (text[0] != '.' && text[0] != ',') || !is_digit(text[1])) return time;
  for (text.remove_prefix(1); !text.empty() && is_digit(text[0]); text.remove_prefix(1)) {
    unit /= 10;
    time += unit * (text[0] - '0');
  }
  return time;
}

/// "256K", "3 bytes".
[[gnu::always_inline]] constexpr std::optional<Bytes> eat_size(Text& text) {
  const auto count = eat_count(text);
  if (!count || text.empty()) return std::nullopt;
  constexpr std::array kUnits = {'B', 'K', 'M', 'G', 'T'};
  const auto power =
      starts(text, " bytes")
          ? 0
          : static_cast<std::size_t>(std::ranges::find(kUnits, text[0]) - kUnits.begin());
  if (power == kUnits.size() || *count > (std::uint64_t{1} << (46 - 10 * power)))
    return std::nullopt;
  text.remove_prefix(1);
  return Bytes(*count << (10 * power));
}

constexpr std::optional<std::uint64_t> count_in(Text text) { return eat_count(text); }
constexpr std::optional<Bytes> size_in(Text text) { return eat_size(text); }
constexpr std::optional<Duration> time_in(Text text, Duration unit) { return eat_time(text, unit); }

/// A row of a table that gives a meaning to lines by how they start.
template <class Meaning>
struct Phrase {
  Text start;
  Meaning meaning;
};

template <class Meaning, std::size_t kRows>
constexpr std::optional<Meaning> meaning_of(Text text, const Phrase<Meaning> (&table)[kRows]) {
  for (const Phrase<Meaning>& row : table) {
    if (starts(text, row.start)) return row.meaning;
  }
  return std::nullopt;
}

template <std::size_t kRows>
constexpr bool starts_with_any(Text text, const Text (&prefixes)[kRows]) {
  return std::ranges::any_of(prefixes, [text](Text prefix) { return starts(text, prefix); });
}

}  // namespace evaclab::jvm_log
