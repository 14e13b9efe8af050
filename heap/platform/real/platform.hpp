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
/// The same, for time that uses no CPU.
inline void charge_wait(Cost /*kind*/) {}
/// All that the machine has been charged for, at full size.
inline WorkCounts work_done() { return {}; }
/// Whether the heap and its load are a small part of those that they stand for.
constexpr bool is_scaled() { return false; }
/// What to take of an amount of work, so that it lasts as long in a scaled run. At least `least`.
template <class Amount>
constexpr Amount scaled_down(Amount amount, Amount /*least*/) {
  return amount;
}

// These tell the simulated cache of an access to the heap, and charge for a miss.
/// By the collector. `near` is the first of its phase's three kinds of miss. Returns whether it
/// charged one.
inline bool touch(Cost /*near*/, const void* /*address*/) { return false; }
/// By rising address, so that the misses overlap and all cost the same.
inline void touch_in_order(Cost /*miss*/, const void* /*address*/) {}
/// Of the object's mark bit.
inline void touch_mark(Cost /*miss*/, const void* /*object*/) {}
/// Writing new memory from end to end has no misses, but it evicts.
inline void touch_new(const void* /*start*/, Bytes /*size*/) {}
/// By a mutator, which waits for what it loads, but not for what it stores.
inline void touch_loaded(const void* /*address*/) {}
inline void touch_stored(const void* /*address*/) {}
/// The mutator's next access is to an element of an array.
inline void note_indexing() {}

/// Whether the simulated costs are those of a collector with a card table.
constexpr bool has_cards() { return false; }
inline void dirty_cards(const void* /*start*/, Bytes /*size*/) {}
/// Needs `has_cards`, and a range that starts at a card.
inline void for_each_dirty_card(const void* /*start*/, Bytes /*size*/, bool /*clean*/,
                                const std::function<void(const void* card)>& /*visit*/) {}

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
