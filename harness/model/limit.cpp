#include "harness/model/limit.hpp"

#include <fmt/core.h>

#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"
#include "harness/support/values.hpp"

namespace evaclab {
namespace {

/// In the order of `Limit::Relation`, which has each sign before any that it starts with.
constexpr std::array<std::string_view, 5> kRelationSigns = {"<=", ">=", "==", "<", ">"};

double parse_bound(Unit unit, std::string_view text) {
  if (unit == Unit::Seconds) return to_seconds(std::get<Duration>(Domain{Duration()}.parse(text)));
  if ((unit == Unit::PerSecond || unit == Unit::BytesPerSecond) && text.ends_with("/s")) {
    text.remove_suffix(2);
  }
  if (unit == Unit::Size || unit == Unit::BytesPerSecond) {
    return std::get<Bytes>(Domain{Bytes()}.parse(text)).as_double();
  }
  if (unit != Unit::Share) return std::get<double>(Domain{0.0}.parse(text));
  if (!text.ends_with('%')) return std::get<double>(Domain::number(0, 1).parse(text));
  return std::get<double>(Domain::number(0, 100).parse(text.substr(0, text.size() - 1))) / 100;
}

}  // namespace

Limit Limit::parse(std::string_view text) {
  const std::size_t at = std::min(text.find_first_of("<>="), text.size());
  for (std::size_t i = 0; i < kRelationSigns.size(); ++i) {
    if (!text.substr(at).starts_with(kRelationSigns[i])) continue;
    const Metric metric = Metric::named(lower_case(trimmed(text.substr(0, at))));
    return {
        .text = std::string(text),
        .metric = metric,
        .relation = static_cast<Relation>(i),
        .bound = parse_bound(metric->unit, trimmed(text.substr(at + kRelationSigns[i].size())))};
  }
  throw UsageError(fmt::format(
      "'{}' is not a limit such as 'pause.max<10ms', with <, <=, >, >= or ==; in a shell, quote it",
      text));
}

bool Limit::holds(double value) const {
  switch (relation) {
    case Relation::AtMost:
      return value <= bound;
    case Relation::AtLeast:
      return value >= bound;
    case Relation::Below:
      return value < bound;
    case Relation::Above:
      return value > bound;
    default:
      return value == bound;
  }
}

bool Limit::holds(const Metrics& metrics) const {
  const std::optional<double> value = metrics.judged(metric);
  return value && holds(*value);
}

}  // namespace evaclab
