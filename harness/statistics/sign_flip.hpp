#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace evaclab {

/// The false alarms that a test may raise, and what an interval may miss.
inline constexpr double kSignificance = 0.05;
/// Up to this many pairs, every pattern of signs is tried; above it, a fixed random sample.
inline constexpr std::size_t kMostExactPairs = 20;

/// A bound is infinite when there are too few samples to set it.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

struct TestResult {
  /// Two-sided.
  double p = 1;
  /// The mean, and every shift that the same test would not reject.
  Estimate shift;
};

/// Tests whether paired differences are centred on zero. There must be at least one.
TestResult sign_flip_test(std::span<const double> differences);

/// Holm's step-down correction, in the order given.
std::vector<double> holm_adjusted(std::span<const double> p_values);

/// With fewer pairs, none of that many comparisons can be significant, whatever is measured.
std::size_t fewest_useful_pairs(std::size_t comparisons);

}  // namespace evaclab
