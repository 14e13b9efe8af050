#include "heap/platform/real/platform.hpp"

#include <sys/prctl.h>
#include <tbb/info.h>

#include "heap/platform/real/cpu_clock.hpp"

namespace evaclab::platform {
namespace {

constexpr Duration kWakeUpTime = std::chrono::microseconds(50);
constexpr std::size_t kLongestThreadName = 15;

std::chrono::steady_clock::time_point to_steady(Instant instant) {
  return std::chrono::steady_clock::time_point(instant.time_since_epoch());
}

}  // namespace

void Condition::wait_until(Lock& lock, Instant deadline) {
  condition_.wait_until(lock, to_steady(deadline));
}

unsigned core_count() { return static_cast<unsigned>(tbb::info::default_concurrency()); }

Instant now() { return Instant(std::chrono::steady_clock::now().time_since_epoch()); }

void sleep_until(Instant deadline) { std::this_thread::sleep_until(to_steady(deadline)); }

Duration thread_cpu_time() { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

void spin_briefly(const std::function<bool()>& done) {
  const Instant deadline = now() + kWakeUpTime;
  while (!done() && now() < deadline) {
  }
}

Thread::Thread(const std::string& name, std::function<void()> body)
    : thread_([name = name.substr(0, kLongestThreadName), body = std::move(body)] {
        pthread_setname_np(pthread_self(), name.c_str());
        // The default slack would add 50 us to the latency of every request that was slept for.
        prctl(PR_SET_TIMERSLACK, 1);
        body();
      }),
      cpu_clock_(cpu_clock_of(thread_.native_handle())) {}

Duration Thread::cpu_time() const { return read_clock(cpu_clock_); }

}  // namespace evaclab::platform
