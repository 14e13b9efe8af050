#include "heap/platform/real/platform.hpp"

#include <sys/prctl.h>

#include <algorithm>

#include "heap/platform/host_limits.hpp"
#include "heap/platform/real/stoppable_clock.hpp"
#include "heap/platform/signal_stack.hpp"

namespace evaclab::platform {
namespace {

constexpr Duration kWakeUpTime = std::chrono::microseconds(50);
constexpr std::size_t kLongestThreadName = 15;

constinit StoppableClock elapsed_time;

std::shared_ptr<StoppableClock>& own_cpu_time() {
  thread_local auto clock = std::make_shared<StoppableClock>();
  return clock;
}

/// How long to wait before looking at the clock again.
Duration time_until(Instant deadline) {
  const Duration left = std::min<Duration>(deadline - now(), std::chrono::hours(1));
  return left > Duration::zero() && elapsed_time.is_stopped() ? std::max(left, kWakeUpTime) : left;
}

}  // namespace

void Condition::wait_until(Lock& lock, Instant deadline) {
  condition_.wait_for(lock, time_until(deadline));
}

unsigned core_count() { return usable_cores(); }

Instant now() { return Instant(elapsed_time.read(CLOCK_MONOTONIC)); }

void sleep_until(Instant deadline) {
  for (Duration left; (left = time_until(deadline)) > Duration::zero();) {
    std::this_thread::sleep_for(left);
  }
}

Duration thread_cpu_time() { return own_cpu_time()->read(CLOCK_THREAD_CPUTIME_ID); }

ClocksStopped::ClocksStopped() {
  elapsed_time.stop(CLOCK_MONOTONIC);
  own_cpu_time()->stop(CLOCK_THREAD_CPUTIME_ID);
}

ClocksStopped::~ClocksStopped() {
  own_cpu_time()->start(CLOCK_THREAD_CPUTIME_ID);
  elapsed_time.start(CLOCK_MONOTONIC);
}

void spin_briefly(const std::function<bool()>& done) {
  // By the clock that never stops, or a mutator would spin through a whole verification.
  const Duration deadline = read_clock(CLOCK_MONOTONIC) + kWakeUpTime;
  while (!done() && read_clock(CLOCK_MONOTONIC) < deadline) {
  }
}

Thread::Thread(const std::string& name, std::function<void()> body)
    : cpu_time_(std::make_shared<StoppableClock>()),
      thread_([name = name.substr(0, kLongestThreadName), body = std::move(body), cpu = cpu_time_] {
        own_cpu_time() = cpu;
        give_thread_a_signal_stack();
        pthread_setname_np(pthread_self(), name.c_str());
        // The default slack would add 50 us to the latency of every request that was slept for.
        prctl(PR_SET_TIMERSLACK, 1);
        body();
      }),
      cpu_clock_(cpu_clock_of(thread_.native_handle())) {}

Duration Thread::cpu_time() const { return cpu_time_->read(cpu_clock_); }

}  // namespace evaclab::platform
