#pragma once

#include <optional>

#include "heap/cycle/old_cycle.hpp"
#include "heap/cycle/phase_runner.hpp"
#include "heap/cycle/rescue.hpp"

namespace evaclab {

/// The thread that decides when to collect and drives every cycle.
class Controller {
 public:
  explicit Controller(Collector& collector);
  /// Leaves a cycle in progress unfinished.
  ~Controller();

  Duration cpu_time() const { return thread_.cpu_time(); }

 private:
  void run();
  void take_turn();
  std::optional<Trigger> poll_trigger();
  /// Returns the time until the next poll, or else has allocation bring it on.
  std::optional<Duration> arrange_poll(const TriggerSnapshot& snapshot);
  void run_cycle(Trigger trigger);
  void mark_old();
  void measure_live();
  void finish(std::span<const CycleRecord> records);

  Collector& collector_;
  Requests& requests_;
  PhaseRunner runner_;
  Rescue rescue_;
  std::optional<OldCycle> old_cycle_;
  /// A trigger that fired during old marking.
  std::optional<Trigger> preempting_;
  std::optional<Instant> old_turn_start_;
  Instant next_poll_;
  platform::Thread thread_;
};

}  // namespace evaclab
