#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "heap/base/units.hpp"

namespace evaclab {

/// Whether about ten of `count` samples lie beyond the percentile.
constexpr bool percentile_is_meaningful(double percent, double count) {
  return count * (100 - percent) / 100 >= 9.5;
}

/// Durations in HdrHistogram's layout: nanoseconds, lowest value 1, three significant digits.
class Histogram {
 public:
  static constexpr std::size_t index_of(Duration value) {
    const auto nanoseconds = static_cast<std::uint64_t>(value.count());
    const auto shift = static_cast<std::size_t>(std::bit_width(nanoseconds >> 11U));
    return shift * 1024 + (nanoseconds >> shift);
  }
  /// The highest value that is counted at `index`.
  static Duration highest_at(std::size_t index);

  /// `value` must not be negative.
  void record(Duration value, std::uint64_t times = 1) {
    const std::size_t index = index_of(value);
    if (index >= counts_.size()) [[unlikely]] {
      counts_.resize(index + 1);
    }
    counts_[index] += times;
    count_ += times;
    max_ = std::max(max_, value);
  }
  void add(const Histogram& other);
  void clear();

  std::uint64_t count() const { return count_; }
  /// Exact.
  Duration max() const { return max_; }
  /// The least value that `percent` of all are at or below; zero if there are none.
  Duration percentile(double percent) const;
  /// From index 0 to the last that is not zero.
  std::span<const std::uint64_t> counts() const { return counts_; }

 private:
  std::vector<std::uint64_t> counts_;
  std::uint64_t count_ = 0;
  Duration max_{};
};

}  // namespace evaclab
