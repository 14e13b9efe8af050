#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "heap/base/machine.hpp"
#include "heap/base/probe_points.hpp"
#include "heap/base/units.hpp"
#include "heap/platform/simulated/atomic.hpp"
#include "heap/platform/simulated/memory.hpp"
#include "heap/platform/simulated/meter.hpp"

// heap/platform/real/platform.hpp documents these names.
namespace evaclab::platform {

inline constexpr bool kSimulated = true;

struct Fiber;
using Waiters = std::vector<Fiber*>;

class Mutex {
 public:
  Mutex() = default;
  Mutex(const Mutex&) = delete;
  Mutex& operator=(const Mutex&) = delete;

  void lock();
  bool try_lock();
  void unlock();

 private:
  bool take();

  bool held_ = false;
  const Fiber* holder_ = nullptr;
  Ticks released_at_{};
  Waiters waiters_;
};

using Lock = std::unique_lock<Mutex>;

/// No other thread runs meanwhile, and waiting for the mutex would take time.
inline Lock lock_to_observe(Mutex& /*mutex*/) { return {}; }

class Condition {
 public:
  Condition() = default;
  Condition(const Condition&) = delete;
  Condition& operator=(const Condition&) = delete;

  void wait(Lock& lock) { wait_until(lock, Instant::max()); }
  void wait_until(Lock& lock, Instant deadline);
  void notify_one();
  void notify_all();

 private:
  Waiters waiters_;
};

std::uint64_t run_machine(const MachineSettings& settings, const std::function<void()>& body);

unsigned core_count();
Instant now();
void sleep_until(Instant deadline);
Duration thread_cpu_time();

class Untimed {
 public:
  Untimed();
  Untimed(const Untimed&) = delete;
  Untimed& operator=(const Untimed&) = delete;
  ~Untimed();
};
using ClocksStopped = Untimed;

void spin_briefly(const std::function<bool()>& done);

/// In two halves, so that exploration can tear the copy.
inline void copy_speculatively(std::uint64_t* to, const std::uint64_t* from, Words size) {
  const Words half = size / 2;
  std::memcpy(to, from, to_bytes(half).count());
  step();
  std::memcpy(to + half.count(), from + half.count(), to_bytes(size - half).count());
}

class Thread {
 public:
  Thread(const std::string& name, std::function<void()> body);

  void join();
  Duration cpu_time() const;

 private:
  struct JoinAndDelete {
    void operator()(Fiber* fiber) const;
  };

  std::unique_ptr<Fiber, JoinAndDelete> fiber_;
};

class Executor {
 public:
  explicit Executor(const std::set<unsigned>& teams);
  ~Executor();

  void run(unsigned team, const std::function<void(unsigned worker)>& task);
  Duration cpu_time() const;

 private:
  class Pool;
  std::map<unsigned, std::unique_ptr<Pool>> teams_;
};

}  // namespace evaclab::platform
