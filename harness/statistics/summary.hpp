#pragma once

#include <span>
#include <vector>

#include "harness/statistics/sign_flip.hpp"

namespace evaclab {

// Each of these needs at least one value.

double mean_of(std::span<const double> values);
double geometric_mean_of(std::span<const double> values);
/// With an interval from order statistics, which holds for any distribution.
Estimate median_of(std::vector<double> values);

/// An estimate of which nothing more is known.
Estimate unbounded(double value);

}  // namespace evaclab
