#include "harness/support/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

struct Suffix {
  std::string_view name;
  std::uint64_t factor;
};

constexpr std::uint64_t kSecond = 1'000'000'000;

// By falling factor; the first of each is how values are spelt.
constexpr auto kSizeSuffixes = std::to_array<Suffix>({
    {"t", 1ULL << 40U},
    {"tb", 1ULL << 40U},
    {"tib", 1ULL << 40U},
    {"g", 1U << 30U},
    {"gb", 1U << 30U},
    {"gib", 1U << 30U},
    {"m", 1U << 20U},
    {"mb", 1U << 20U},
    {"mib", 1U << 20U},
    {"k", 1U << 10U},
    {"kb", 1U << 10U},
    {"kib", 1U << 10U},
    {"", 1},
    {"b", 1},
});
constexpr auto kTimeSuffixes = std::to_array<Suffix>({
    {"d", 86'400 * kSecond},
    {"h", 3600 * kSecond},
    {"m", 60 * kSecond},
    {"min", 60 * kSecond},
    {"s", kSecond},
    {"ms", 1'000'000},
    {"us", 1000},
    {"µs", 1000},
    {"ns", 1},
});
constexpr auto kNoSuffix = std::to_array<Suffix>({{"", 1}});

/// Holds every 64-bit integer exactly.
using Amount = long double;

std::optional<Amount> amount_in(std::string_view text, std::span<const Suffix> suffixes) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Amount number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || !std::isfinite(number)) return std::nullopt;
  const std::string name = lower_case(trimmed({rest, text.end()}));
  if (number == 0 && name.empty()) return 0;
  const auto suffix = std::ranges::find(suffixes, name, &Suffix::name);
  if (suffix == suffixes.end()) return std::nullopt;
  return number * suffix->factor;
}

std::string spell_amount(std::uint64_t amount, std::span<const Suffix> suffixes) {
  const Suffix& unit = *std::ranges::find_if(
      suffixes, [&](const Suffix& suffix) { return amount % suffix.factor == 0; });
  return fmt::format("{}{}", amount / unit.factor, unit.name);
}

/// Turns text into a value of the type that it is called with.
struct ValueParser {
  Value operator()(bool /*type*/) const {
    const std::string word = lower_case(text);
    if (word == "on" || word == "true" || word == "yes") return true;
    if (word == "off" || word == "false" || word == "no") return false;
    refuse("on or off");
  }

  Value operator()(std::uint64_t /*type*/) const {
    const std::optional<Amount> amount = amount_in(text, kNoSuffix);
    if (!amount || *amount != std::floor(*amount)) refuse("a whole number");
    return whole(*amount, 0x1p64L);
  }

  Value operator()(double /*type*/) const {
    double number = 0;
    const char* const start = text.begin() + (text.starts_with('+') ? 1 : 0);
    const auto [rest, error] = std::from_chars(start, text.end(), number);
    if (error != std::errc() || rest != text.end() || !std::isfinite(number)) {
      refuse("a number such as 2 or 1.5");
    }
    return number;
  }

  Value operator()(Bytes /*type*/) const {
    const std::optional<Amount> amount = amount_in(text, kSizeSuffixes);
    if (!amount) refuse("a size such as 512m or 1.5g");
    return Bytes(whole(*amount, 0x1p63L));
  }

  Value operator()(Duration /*type*/) const {
    const std::optional<Amount> amount = amount_in(text, kTimeSuffixes);
    if (!amount) refuse("a time such as 500us, 10ms, 20s, 5m or 1h");
    return Duration(whole(*amount, 0x1p62L));
  }

  Value operator()(const std::string& /*type*/) const {
    if (domain.choices.empty()) return std::string(text);
    for (const std::string& choice : domain.choices) {
      if (lower_case(choice) == lower_case(text)) return choice;
    }
    throw UsageError(
        fmt::format("{} ({})", unknown_name("value", text, domain.choices), domain.describe()));
  }

  std::uint64_t whole(Amount amount, Amount beyond) const {
    if (amount < 0 || amount >= beyond) refuse_range();
    return static_cast<std::uint64_t>(std::round(amount));
  }

  [[noreturn]] void refuse(std::string_view expected) const {
    throw UsageError(fmt::format("'{}' is not {}", text, expected));
  }

  [[noreturn]] void refuse_range() const {
    const std::string range = domain.describe();
    throw UsageError(
        fmt::format("{} is out of range ({})", text, range.empty() ? "0 to about 4e18" : range));
  }

  const Domain& domain;
  std::string_view text;
};

struct ValueSpeller {
  std::string operator()(bool on) const { return on ? "on" : "off"; }
  std::string operator()(std::uint64_t count) const { return std::to_string(count); }
  std::string operator()(double number) const { return fmt::format("{}", number); }
  std::string operator()(Bytes size) const {
    return size.is_zero() ? "0" : spell_amount(size.count(), kSizeSuffixes);
  }
  std::string operator()(Duration time) const {
    const auto nanoseconds = static_cast<std::uint64_t>(time.count());
    return nanoseconds == 0 ? "0s" : spell_amount(nanoseconds, kTimeSuffixes);
  }
  std::string operator()(const std::string& text) const { return text; }
};

}  // namespace

Value Domain::parse(std::string_view text) const {
  const ValueParser parser{*this, trimmed(text)};
  Value value = std::visit(parser, type);
  if ((least && value < *least) || (most && value > *most)) parser.refuse_range();
  return value;
}

std::string Domain::describe() const {
  if (std::holds_alternative<bool>(type)) return "on, off";
  if (least && most) return spell(*least) + " to " + spell(*most);
  if (least) return "at least " + spell(*least);
  if (most) return "at most " + spell(*most);
  return joined(choices, ", ");
}

std::string spell(const Value& value) { return std::visit(ValueSpeller(), value); }

std::string format_number(double number) {
  if (std::abs(number) < 999.5) return fmt::format("{:.3g}", number);
  std::string digits = fmt::format("{:.0f}", std::abs(number));
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return number < 0 ? "-" + digits : digits;
}

std::string format_bytes(double bytes) {
  for (const std::string_view unit : {"B", "KiB", "MiB", "GiB"}) {
    if (std::abs(bytes) < 1023.5) return fmt::format("{} {}", format_number(bytes), unit);
    bytes /= 1024;
  }
  return format_number(bytes) + " TiB";
}

std::string format_seconds(double seconds) {
  if (seconds == 0) return "0 s";
  double amount = seconds * 1e9;
  for (const std::string_view unit : {"ns", "us", "ms"}) {
    if (std::abs(amount) < 999.5) return fmt::format("{} {}", format_number(amount), unit);
    amount /= 1000;
  }
  return format_number(seconds) + " s";
}

}  // namespace evaclab
