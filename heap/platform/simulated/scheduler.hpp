#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <string_view>
#include <tuple>

#include "heap/platform/simulated/chance.hpp"
#include "heap/platform/simulated/fiber.hpp"
#include "heap/platform/simulated/meter.hpp"
#include "heap/platform/virtual_memory.hpp"

namespace evaclab::platform {

/// Runs fibers on simulated cores, always the one whose clock is furthest behind. Fibers that find
/// no idle core share one queue and get time slices in turn.
class Scheduler {
 public:
  explicit Scheduler(const MachineSettings& settings);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler();

  /// The machine of the calling fiber. Fails outside one.
  static Scheduler& current();
  /// Null outside a machine and inside `Untimed`.
  static Scheduler* timed();
  /// Null outside a machine.
  static Scheduler* find();

  /// Until every fiber has finished. Throws `Hang`; the fibers can then never be unwound.
  void run();
  std::uint64_t digest() const { return digest_; }
  unsigned cores() const { return static_cast<unsigned>(caches_.size()); }
  Chance& chance() { return chance_; }

  /// The caller owns the fiber, and keeps it until it has finished.
  std::unique_ptr<Fiber> spawn(std::string name, std::function<void()> body);
  /// Takes the fiber out of its wait.
  void wake(Fiber& fiber);
  /// Brings the running fiber's clock and CPU time up to date.
  Fiber& running();

  // These act on the running fiber.
  /// Gives way to fibers that are behind, and the core to a queued one if the slice is over.
  void synchronize();
  /// Leaves the core for a while.
  void preempt(Ticks time);
  /// Returns when woken, or after the deadline.
  void block(const Fiber::Wait& wait);
  void on_out_of_steps();
  void stop_clock();
  void start_clock();

 private:
  struct Turn {
    bool operator>(const Turn& other) const {
      return std::tie(time, tie_breaker) > std::tie(other.time, other.tie_breaker);
    }

    Ticks time;
    std::uint64_t tie_breaker;
    Fiber* fiber;
  };

  Fiber& next_fiber();
  Ticks next_event() const;
  void schedule(Fiber& fiber, Fiber::State state, Ticks time);
  void end_wait(Fiber& fiber, Ticks time);
  void give_core(Fiber& fiber, unsigned core, Ticks time);
  void release_core(const Fiber& fiber);
  void refill_meter();
  void finish();
  void watch_progress(Ticks time);
  [[noreturn]] void report_hang(std::string_view what) const;

  Bytes cache_size_;
  /// By core. Each is made when its core is first used.
  std::vector<std::optional<Cache>> caches_;
  /// The one that has been idle longest comes first.
  std::vector<unsigned> idle_cores_;
  std::optional<VirtualMemory> cards_;
  Chance chance_;
  std::uint64_t digest_ = 0;

  std::uint64_t spawned_ = 0;
  std::map<std::uint64_t, const Fiber*> unfinished_;
  /// Fibers that are on a core or waking, but for the running one.
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> agenda_;
  std::deque<Fiber*> run_queue_;
  /// By deadline and fiber id.
  std::map<std::pair<Ticks, std::uint64_t>, Fiber*> timers_;

  Fiber* running_ = nullptr;
  /// The meter's `time_left` when the running fiber's clock was last brought up to date.
  Ticks last_reading_{};
  unsigned untimed_depth_ = 0;
  Meter stopped_meter_;

  std::uint64_t workload_steps_ = 0;
  Ticks last_progress_{};
};

}  // namespace evaclab::platform
