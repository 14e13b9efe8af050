#pragma once

#include <functional>
#include <span>
#include <vector>

#include "heap/contract/events.hpp"
#include "heap/phases/work.hpp"
#include "heap/platform/probes.hpp"

namespace evaclab {

/// The GC workers, and the gate through which they and assisting mutators enter a phase's work.
/// The gate is closed and empty whenever `run` is not running.
class Crew {
 public:
  Crew(const HeapSettings& settings, platform::Probes& probes);

  /// With the concurrent workers. Returns whether the work is done; false if `interrupted`, which
  /// any worker may call, said so.
  bool run(Work& work, const std::function<bool()>& interrupted);
  /// With the parallel workers, though short work in a short pause does not wake many more.
  void finish(Work& work);
  void note_pause(Instant start) { pause_start_ = start; }
  /// Runs steps on a mutator while `wanted` holds and there are any. Returns whether there were.
  bool assist(CopyContext& context, const std::function<bool()>& wanted);
  /// Runs a check in a pause. What idle workers spend on spinning meanwhile does not count.
  void stand_by(const std::function<void()>& check);

  /// The sum of all steps' results so far.
  Bytes progress() const { return Bytes(progress_.load()); }
  /// Of the workers and assists, but not of the thread that calls `run`.
  Duration cpu_time() const { return executor_.cpu_time() + Duration(other_time_.load()); }

  struct alignas(64) Worker {
    CopyContext context;
    /// From its first step to its last, since this was last reset.
    std::optional<WorkerEvent> busy;
  };
  std::span<Worker> workers() { return workers_; }

 private:
  bool run_with(unsigned team, Work& work, const std::function<bool()>& interrupted);
  void run_round(unsigned team, Work& work, const std::function<bool()>& interrupted);
  bool step(CopyContext& context);
  void leave();
  void open(Work& work);
  void close_and_drain();

  platform::Probes& probes_;
  const unsigned concurrent_team_;
  const unsigned parallel_team_;
  Instant pause_start_;
  platform::Executor executor_;
  std::vector<Worker> workers_;
  platform::Atomic<std::uint64_t> progress_{0};
  /// Assists, less spinning that does not count.
  platform::Atomic<Duration::rep> other_time_{0};

  platform::Mutex gate_;
  platform::Condition drained_;
  Work* open_ = nullptr;
  std::size_t inside_ = 0;
};

}  // namespace evaclab
