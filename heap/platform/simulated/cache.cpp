#include "heap/platform/simulated/cache.hpp"

namespace evaclab::platform {

std::optional<Miss> Cache::classify(Line line) {
  constexpr Line kPageTable = 1U << 30U;
  constexpr Line kPagesPerLine = 8;
  // Enough for the objects that marking has under way.
  constexpr std::uint32_t kRecentMisses = 80;
  // A processor prefetches once it has seen a few misses close together.
  constexpr std::uint32_t kMissesToLearn = 2;
  constexpr Line kLongestStride = 2;

  const Line page = line / kPageLines;
  PageUse& use = pages_[page * kScatter >> (32 - kPageBits)];
  const PageUse before = std::exchange(use, {line, ++misses_, 1});
  if (before.latest / kPageLines != page || misses_ - before.when > kRecentMisses) {
    return fetch(kPageTable + page / kPagesPerLine) ? Miss::Far : Miss::Walk;
  }
  use.misses += before.misses;
  const Line stride = std::max(line, before.latest) - std::min(line, before.latest);
  if (before.misses >= kMissesToLearn && stride <= kLongestStride) return std::nullopt;
  return Miss::Near;
}

}  // namespace evaclab::platform
