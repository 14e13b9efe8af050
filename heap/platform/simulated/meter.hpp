#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "heap/base/costs.hpp"
#include "heap/platform/simulated/cache.hpp"
#include "heap/platform/simulated/ticks.hpp"

namespace evaclab::platform {

/// How far the running fiber may go before the scheduler has a say. It is all that the inline paths
/// touch. Outside a machine, and inside `Untimed`, it never runs out.
struct Meter {
  Ticks time_left = kNever;
  std::int64_t steps_left = std::numeric_limits<std::int64_t>::max();
  /// That of the running fiber's core.
  Cache* cache = nullptr;
  /// A bit for each card, if the costs are those of a collector that has cards.
  std::uint64_t* cards = nullptr;
  unsigned scale = 1;
  /// Since the latest miss that a mutator waited for, and how much mutators had done by then.
  bool has_indexed = false;
  std::uint64_t done_at_miss = 0;
  EnumMap<Cost, Ticks> prices;
  /// All that the machine has been charged for.
  WorkCounts work;
};

/// One for each OS thread, so that threads beside the machine cannot disturb it.
[[gnu::tls_model("initial-exec")]] extern constinit thread_local Meter meter;

[[gnu::cold]] void out_of_time();
[[gnu::cold]] void out_of_steps();

/// Lets every fiber whose clock is behind the caller's catch up.
void synchronize();

/// Uses CPU time without giving way.
inline void spend(Ticks time) { meter.time_left -= time; }

[[gnu::always_inline]] inline void charge(Cost kind, std::uint64_t times = 1) {
  meter.work[kind] += times;
  spend(meter.prices[kind] * static_cast<std::int64_t>(times));
  if (meter.time_left.count() < 0) [[unlikely]] {
    out_of_time();
  }
}

void charge_wait(Cost kind);
WorkCounts work_done();

inline bool is_scaled() { return meter.scale > 1; }

template <class Amount>
Amount scaled_down(Amount amount, Amount least) {
  return std::max(amount / meter.scale, least);
}

/// Precedes an access to shared memory. Exploration preempts there, in proportion to `weight`.
[[gnu::always_inline]] inline void step(std::int64_t weight = 1) {
  meter.steps_left -= weight;
  if (meter.steps_left < 0) [[unlikely]] {
    out_of_steps();
  }
}

/// Races are mostly lost just before a read-modify-write or a lock.
inline constexpr std::int64_t kContestedStep = 8;

}  // namespace evaclab::platform
