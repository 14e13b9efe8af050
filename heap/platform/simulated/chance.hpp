#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "heap/base/machine.hpp"
#include "heap/base/random.hpp"
#include "heap/platform/simulated/ticks.hpp"

namespace evaclab::platform {

/// Everything about a schedule that the seed decides. Timing mode varies only what a real machine
/// varies; exploration is as unfair as a real machine could ever be.
class Chance {
 public:
  explicit Chance(const MachineSettings& settings)
      : random_(fold(settings.seed, kStream)),
        exploring_(settings.explore),
        longest_run_log2_(random_.between(6, 13)),
        lookahead_(exploring_ ? spread(std::chrono::nanoseconds(100), 6)
                              : kLookahead * std::min(settings.scale, kMostLookaheads)) {}

  bool exploring() const { return exploring_; }

  /// How far a fiber may run ahead of the slowest one.
  Ticks lookahead() const { return lookahead_; }

  /// From a notification until the woken fiber asks for a core.
  Ticks wake_up_latency() {
    if (exploring_) return spread(std::chrono::nanoseconds(50), 10);
    return kWakeUpTime / 2 + below(kWakeUpTime);
  }

  Ticks time_slice() {
    if (exploring_) return spread(std::chrono::microseconds(2), 10);
    return kTimeSlice * 3 / 4 + below(kTimeSlice / 2);
  }

  /// Short runs follow each other often enough to interleave two fibers access by access.
  std::int64_t steps_until_preemption() {
    const std::uint64_t most = std::uint64_t{1} << random_.between(0, longest_run_log2_);
    return static_cast<std::int64_t>(random_.below(most));
  }

  /// Mostly a few accesses of other fibers; now and then a whole phase of the collector.
  Ticks preemption() {
    const std::uint64_t doublings = random_.between(0, 16);
    return spread(std::chrono::nanoseconds(30), doublings);
  }

  bool wakes_spuriously() { return exploring_ && random_.below(16) == 0; }

  std::size_t waiter_to_wake(std::size_t waiters) {
    return exploring_ ? random_.below(waiters) : 0;
  }

  std::uint64_t tie_breaker() { return random_.next(); }

  static constexpr Ticks kWakeUpTime = std::chrono::microseconds(50);

 private:
  static constexpr std::uint64_t kStream = 0x5c4ed;
  static constexpr Ticks kLookahead = std::chrono::microseconds(5);
  /// In a scaled run each object takes longer, and fibers must not take turns at every one.
  static constexpr unsigned kMostLookaheads = 8;
  static constexpr Ticks kTimeSlice = std::chrono::milliseconds(3);

  Ticks below(Ticks bound) {
    return Ticks(random_.below(static_cast<std::uint64_t>(bound.count())));
  }

  /// At least `least`, with each of so many doublings of it as likely as any other.
  Ticks spread(Ticks least, std::uint64_t doublings) {
    const Ticks magnitude = least * (std::int64_t{1} << random_.between(0, doublings));
    return magnitude + below(magnitude);
  }

  Random random_;
  bool exploring_;
  std::uint64_t longest_run_log2_;
  Ticks lookahead_;
};

}  // namespace evaclab::platform
