#include "policies/tenuring/life_table.hpp"

#include <algorithm>
#include <cmath>

namespace evaclab {
namespace {

/// Enough to tell the fifteenth cycle of a life from the sixteenth.
constexpr double kRowsPerDoubling = 16;
/// Keeps the logarithm finite when a whole cohort dies.
constexpr double kLeastSurvival = 0.001;

/// In ticks. Finding out again has a price, so it happens less often as a program goes on.
constexpr std::uint64_t kShortestMemory = 32;
constexpr std::uint64_t kLongestMemory = 1024;
constexpr std::uint64_t kMemoryGrowth = 8;

std::size_t row_of(Bytes age) {
  return static_cast<std::size_t>(kRowsPerDoubling * std::log2(age.as_double() + 1));
}

double start_of(std::size_t row) { return std::exp2(static_cast<double>(row) / kRowsPerDoubling); }

}  // namespace

void LifeTable::record(LifeSpan span, LifeStage stage) {
  const std::size_t end = row_of(span.to);
  rows_.resize(std::max(rows_.size(), end));
  for (std::size_t index = row_of(span.from); index < end; ++index) {
    Row& row = rows_[index];
    if (row.believed_until <= now_) row = {};
    row.decay.add(std::log(std::max(stage.survival, kLeastSurvival)) /
                  (span.to - span.from).as_double());
    row.work_per_byte.add(stage.work_per_byte);
    row.believed_until = now_ + std::clamp(now_ * kMemoryGrowth, kShortestMemory, kLongestMemory);
  }
}

std::optional<LifeStage> LifeTable::look_up(LifeSpan span) const {
  double seen = 0;
  double decay = 0;
  double work = 0;
  const std::size_t end = std::min(row_of(span.to), rows_.size());
  for (std::size_t index = row_of(span.from); index < end; ++index) {
    const Row& row = rows_[index];
    if (row.believed_until <= now_) continue;
    const double width = start_of(index + 1) - start_of(index);
    seen += width;
    decay += width * row.decay.mean();
    work += width * row.work_per_byte.mean();
  }
  const double length = (span.to - span.from).as_double();
  // The part that was not seen is taken to be like the rest, which needs the rest to be the larger.
  if (seen <= length / 2) return std::nullopt;
  return LifeStage{std::exp(decay * length / seen), work / seen};
}

}  // namespace evaclab
