#pragma once

#include <atomic>
#include <ctime>
#include <mutex>

#include "heap/platform/real/cpu_clock.hpp"

namespace evaclab::platform {

/// A system clock, less the time for which it was stopped. It never goes back, any thread may read
/// it, and stops may overlap. Every call must name the same `source`.
class StoppableClock {
 public:
  Duration read(clockid_t source) const {
    const Duration skipped = skipped_.load();
    const Duration reading = read_clock(source);
    if (skipped != kStopped && skipped == skipped_.load()) return reading - skipped;
    const std::scoped_lock lock(mutex_);
    return stops_ > 0 ? stopped_at_ : read_clock(source) - skipped_.load();
  }

  bool is_stopped() const { return skipped_.load() == kStopped; }

  void stop(clockid_t source) {
    const std::scoped_lock lock(mutex_);
    if (stops_++ > 0) return;
    // First, so that nobody gets a later reading than this one.
    const Duration skipped = skipped_.exchange(kStopped);
    stopped_at_ = read_clock(source) - skipped;
  }

  void start(clockid_t source) {
    const std::scoped_lock lock(mutex_);
    if (--stops_ == 0) skipped_.store(read_clock(source) - stopped_at_);
  }

 private:
  static constexpr Duration kStopped = Duration::min();

  std::atomic<Duration> skipped_{};
  mutable std::mutex mutex_;
  unsigned stops_ = 0;
  Duration stopped_at_{};
};

}  // namespace evaclab::platform
