#include "harness/statistics/summary.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace evaclab {
namespace {

/// The most values that may be cut from each end while the median stays inside often enough,
/// plus one; zero if even the whole range will not do.
std::size_t rank_of_median_bound(std::size_t count) {
  const auto n = static_cast<double>(count);
  double log_chance = -n * std::log(2.0);
  double tail = std::exp(log_chance);
  std::size_t rank = 0;
  while (tail <= kSignificance / 2) {
    const auto k = static_cast<double>(++rank);
    log_chance += std::log((n - k + 1) / k);
    tail += std::exp(log_chance);
  }
  return rank;
}

}  // namespace

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double geometric_mean_of(std::span<const double> values) {
  double logs = 0;
  for (const double value : values) logs += std::log(value);
  return std::exp(logs / static_cast<double>(values.size()));
}

Estimate median_of(std::vector<double> values) {
  std::ranges::sort(values);
  const std::size_t count = values.size();
  const double median = std::midpoint(values[(count - 1) / 2], values[count / 2]);
  const std::size_t rank = rank_of_median_bound(count);
  return rank == 0 ? unbounded(median) : Estimate{median, values[rank - 1], values[count - rank]};
}

Estimate unbounded(double value) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  return {value, -kInfinity, kInfinity};
}

}  // namespace evaclab
