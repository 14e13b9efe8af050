#include "harness/statistics/edge_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace evaclab {

std::optional<EdgeSearch::Trial> EdgeSearch::next() const {
  const Bracket known = bracket();
  if (const std::optional<double> value = next_new_value(known)) return Trial{*value, 0};
  return next_repeat(known);
}

void EdgeSearch::record(double value, bool held) {
  Tally& tally = tallies_[value];
  ++(held ? tally.held : tally.failed);
}

/// The easiest value that fails, and its easier neighbour.
EdgeSearch::Bracket EdgeSearch::bracket() const {
  std::vector<std::pair<double, Tally>> easiest_first(tallies_.begin(), tallies_.end());
  if (!range_.higher_is_harder) std::ranges::reverse(easiest_first);
  Bracket known;
  for (const auto& [value, tally] : easiest_first) {
    if (tally.held <= tally.failed) return {known.holds, value};
    known.holds = value;
  }
  return known;
}

std::optional<double> EdgeSearch::next_new_value(const Bracket& known) const {
  const double harder = range_.higher_is_harder ? 2 : 0.5;
  double value = range_.start;
  if (known.holds && known.fails) {
    const auto [low, high] = std::minmax(*known.holds, *known.fails);
    if (high <= low * (1 + range_.precision)) return std::nullopt;
    value = std::sqrt(low * high);
  } else if (known.holds) {
    value = *known.holds * harder;
  } else if (known.fails) {
    value = *known.fails / harder;
  }
  value = snapped(value);
  return tallies_.contains(value) ? std::nullopt : std::optional(value);
}

std::optional<EdgeSearch::Trial> EdgeSearch::next_repeat(const Bracket& known) const {
  for (const std::optional<double>& side : {known.holds, known.fails}) {
    if (!side) continue;
    const Tally& tally = tallies_.at(*side);
    const bool decided = 2 * tally.held > repeats_ || 2 * tally.failed >= repeats_;
    if (!decided) return Trial{*side, tally.held + tally.failed};
  }
  return std::nullopt;
}

double EdgeSearch::snapped(double value) const {
  return std::clamp(std::round(value / range_.grain) * range_.grain, range_.least, range_.most);
}

}  // namespace evaclab
