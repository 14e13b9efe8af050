#include "harness/statistics/histogram.hpp"

#include <cmath>

namespace evaclab {

Duration Histogram::highest_at(std::size_t index) {
  const std::size_t shift = std::max<std::size_t>(index / 1024, 1) - 1;
  return Duration(((index - shift * 1024 + 1) << shift) - 1);
}

void Histogram::add(const Histogram& other) {
  counts_.resize(std::max(counts_.size(), other.counts_.size()));
  for (std::size_t i = 0; i < other.counts_.size(); ++i) counts_[i] += other.counts_[i];
  count_ += other.count_;
  max_ = std::max(max_, other.max_);
}

void Histogram::clear() {
  counts_.clear();
  count_ = 0;
  max_ = {};
}

Duration Histogram::percentile(double percent) const {
  // A shade less, so that rounding cannot turn 99.9% of 1000 into 1000.
  const double rank = std::ceil(percent / 100 * static_cast<double>(count_) * (1 - 1e-14));
  const auto wanted = std::max<std::uint64_t>(static_cast<std::uint64_t>(rank), 1);
  std::uint64_t seen = 0;
  for (std::size_t index = 0; index < counts_.size(); ++index) {
    seen += counts_[index];
    if (seen >= wanted) return std::min(highest_at(index), max_);
  }
  return max_;
}

}  // namespace evaclab
