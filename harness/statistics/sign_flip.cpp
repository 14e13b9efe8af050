#include "harness/statistics/sign_flip.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "harness/statistics/summary.hpp"
#include "heap/base/random.hpp"

// Flipping the signs of a subset lowers the sum exactly when that subset's mean is above the shift
// under test. So the sorted means of all subsets give both the p-value and the interval that
// inverts the test (Hartigan's typical values). The empty subset, the data as measured, always
// ties.

namespace evaclab {
namespace {

constexpr std::size_t kSampledSubsets = 19'999;

std::vector<double> means_of_all_subsets(std::span<const double> values) {
  std::vector<double> sums(std::size_t{1} << values.size());
  for (std::size_t subset = 1; subset < sums.size(); ++subset) {
    const auto lowest = static_cast<std::size_t>(std::countr_zero(subset));
    sums[subset] = sums[subset & (subset - 1)] + values[lowest];
  }
  for (std::size_t subset = 1; subset < sums.size(); ++subset) {
    sums[subset] /= std::popcount(subset);
  }
  sums.erase(sums.begin());
  return sums;
}

std::vector<double> means_of_sampled_subsets(std::span<const double> values) {
  Random random(values.size());
  std::vector<double> means;
  while (means.size() < kSampledSubsets) {
    double sum = 0;
    double members = 0;
    for (const double value : values) {
      const auto chosen = static_cast<double>(random.below(2));
      sum += chosen * value;
      members += chosen;
    }
    if (members > 0) means.push_back(sum / members);
  }
  return means;
}

/// Rounding must not break a tie, which would make the p-value too small.
double rounding_slack(std::span<const double> values) {
  const auto [least, most] = std::ranges::minmax(values);
  return 1e-12 * std::max(-least, most);
}

double nth_smallest(std::vector<double>& values, std::size_t index) {
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(index);
  std::ranges::nth_element(values, nth);
  return *nth;
}

}  // namespace

TestResult sign_flip_test(std::span<const double> differences) {
  std::vector<double> means = differences.size() <= kMostExactPairs
                                  ? means_of_all_subsets(differences)
                                  : means_of_sampled_subsets(differences);
  const auto patterns = static_cast<double>(means.size() + 1);
  const double slack = rounding_slack(differences);
  const auto at_most_zero = std::ranges::count_if(means, [&](double m) { return m <= slack; });
  const auto at_least_zero = std::ranges::count_if(means, [&](double m) { return m >= -slack; });
  const auto tail = static_cast<double>(1 + std::min(at_most_zero, at_least_zero));

  TestResult result{std::min(1.0, 2 * tail / patterns), unbounded(mean_of(differences))};
  if (const auto rejected = static_cast<std::size_t>(patterns * kSignificance / 2); rejected > 0) {
    result.shift.low = nth_smallest(means, rejected - 1);
    result.shift.high = nth_smallest(means, means.size() - rejected);
  }
  return result;
}

std::vector<double> holm_adjusted(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t test) { return p_values[test]; });

  std::vector<double> adjusted(p_values.size());
  double highest = 0;
  std::size_t remaining = order.size();
  for (const std::size_t test : order) {
    highest = std::max(highest, p_values[test] * static_cast<double>(remaining--));
    adjusted[test] = std::min(1.0, highest);
  }
  return adjusted;
}

std::size_t fewest_useful_pairs(std::size_t comparisons) {
  // The smallest p-value of n pairs is 2 / 2^n.
  const double patterns = 2 * static_cast<double>(comparisons) / kSignificance;
  return static_cast<std::size_t>(std::ceil(std::log2(patterns)));
}

}  // namespace evaclab
