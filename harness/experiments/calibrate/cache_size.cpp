#include "harness/experiments/calibrate/cache_size.hpp"

#include <algorithm>
#include <chrono>
#include <span>
#include <vector>

#include "heap/base/random.hpp"

namespace evaclab {
namespace {

/// Each load's address depends on the one before. The best of a few tries, the first of which fill
/// the cache.
Duration time_of_random_loads(std::span<const volatile std::uint8_t> memory) {
  constexpr int kTries = 4;
  constexpr int kLoads = 400'000;
  Duration best = Duration::max();
  std::uint64_t state = 0;
  for (int tries = 0; tries < kTries; ++tries) {
    const auto start = std::chrono::steady_clock::now();
    for (int load = 0; load < kLoads; ++load)
      state += memory[scramble(state) & (memory.size() - 1)];
    best = std::min<Duration>(best, std::chrono::steady_clock::now() - start);
  }
  return best;
}

}  // namespace

Bytes measure_cache_size() {
  const std::vector<std::uint8_t> memory((256_MiB).count(), 1);
  const Duration fast = time_of_random_loads(memory) / 4;
  Bytes size = 256_KiB;
  while (size < 64_MiB && time_of_random_loads(std::span(memory).first(2 * size.count())) < fast)
    size = size * 2;
  return size;
}

}  // namespace evaclab
