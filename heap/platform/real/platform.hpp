#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <thread>

#include "heap/base/machine.hpp"
#include "heap/base/probe_points.hpp"
#include "heap/base/units.hpp"

namespace evaclab::platform {

inline constexpr bool kSimulated = false;

template <class T>
using Atomic = std::atomic<T>;
template <class T>
using AtomicRef = std::atomic_ref<T>;

using Mutex = std::mutex;
using Lock = std::unique_lock<Mutex>;

/// For a reader whose presence must not change a simulated run. It must not block meanwhile.
inline Lock lock_to_observe(Mutex& mutex) { return Lock(mutex); }

class Condition {
 public:
  /// Both waits may return early.
  void wait(Lock& lock) { condition_.wait(lock); }
  void wait_until(Lock& lock, Instant deadline);
  void notify_one() { condition_.notify_one(); }
  void notify_all() { condition_.notify_all(); }

 private:
  std::condition_variable condition_;
};

/// Runs `body`, the only place where the rest of this header may be used. Returns a digest of the
/// schedule, which is zero on real threads; the simulator throws `Hang` if `body` cannot finish.
inline std::uint64_t run_machine(const MachineSettings& /*settings*/,
                                 const std::function<void()>& body) {
  body();
  return 0;
}

/// The cores that this process may use, within its CPU quota.
unsigned core_count();
Instant now();
void sleep_until(Instant deadline);
/// CPU time of the calling thread.
Duration thread_cpu_time();

/// Accounts for work in simulated time.
inline void charge(Cost /*kind*/, std::uint64_t /*times*/ = 1) {}

/// While one lives, its thread takes no simulated time and no other thread runs. It must not block.
struct [[maybe_unused]] Untimed {};

/// For checks in a pause, which no figure may include. While one lives, `now` and its thread's CPU
/// time stand still, and no deadline comes nearer. In a simulation it is `Untimed`.
class ClocksStopped {
 public:
  ClocksStopped();
  ClocksStopped(const ClocksStopped&) = delete;
  ClocksStopped& operator=(const ClocksStopped&) = delete;
  ~ClocksStopped();
};

/// Polls for about as long as a wake-up would take, so that a short wait needs none.
/// The caller must block if `done` still does not hold.
void spin_briefly(const std::function<bool()>& done);

/// Copies words that another thread may be writing; the caller then discards the copy.
#ifdef __SANITIZE_THREAD__
__attribute__((no_sanitize("thread"), noinline)) inline void copy_speculatively(
    std::uint64_t* to, const volatile std::uint64_t* from, Words size) {
  for (std::uint64_t i = 0; i < size.count(); ++i) to[i] = from[i];
}
#else
inline void copy_speculatively(std::uint64_t* to, const std::uint64_t* from, Words size) {
  std::memcpy(to, from, to_bytes(size).count());
}
#endif

class StoppableClock;

/// Joins when destroyed. `body` must not throw.
class Thread {
 public:
  Thread(const std::string& name, std::function<void()> body);

  void join() { thread_.join(); }
  /// May be called from any thread while this one runs.
  Duration cpu_time() const;

 private:
  std::shared_ptr<StoppableClock> cpu_time_;
  std::jthread thread_;
  clockid_t cpu_clock_{};
};

/// The GC workers. The caller of `run` is one of them.
class Executor {
 public:
  /// Starts the threads for a team of each size.
  explicit Executor(const std::set<unsigned>& teams);
  ~Executor();

  /// Calls `task` once with each worker number of that team, and rethrows what any call threw. The
  /// calls need not overlap, so none may wait for another.
  void run(unsigned team, const std::function<void(unsigned worker)>& task);
  /// CPU time of all threads but the caller's, spinning included. Any thread may ask.
  Duration cpu_time() const;

 private:
  class Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace evaclab::platform
