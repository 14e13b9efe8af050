#pragma once

#include <span>
#include <string>

#include "harness/model/cost_kinds.hpp"

namespace evaclab {

/// A time that was measured, and the work that the simulator counted for it.
struct Timing {
  double predicted(const CostTable& table) const;

  std::string probe;
  CostPart part{};
  double seconds = 0;
  /// What the simulator spends on it at any prices, such as wake-ups and locks.
  double unpriced = 0;
  EnumMap<Cost, double> work;
  /// One for a timing that is all of its probe.
  double weight = 1;
};

/// The prices with the least squares of logarithmic errors, in which outliers count for less.
/// Probes cannot tell all kinds of work apart, so the prices of a part are drawn towards the
/// proportions of `prior`. A price of zero stays.
CostTable fit_costs(std::span<const Timing> timings, const CostTable& prior);

}  // namespace evaclab
