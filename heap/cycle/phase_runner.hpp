#pragma once

#include <functional>

#include "heap/cycle/cycle.hpp"
#include "heap/cycle/fixed_costs.hpp"

namespace evaclab {

/// Runs a cycle's phases on the controller's thread, times them, and tells the sink.
class PhaseRunner {
 public:
  explicit PhaseRunner(Collector& collector) : collector_(collector) {}

  /// Works on the current concurrent phase, and advances if it is done. Whenever a worker finds
  /// that it `needs_attention`, they all stop and this thread asks whether it `may_go_on`.
  void run_concurrently(Cycle& cycle, const std::function<bool()>& needs_attention,
                        const std::function<bool()>& may_go_on);
  /// Stops the mutators for the current phase alone.
  void run_pause(Cycle& cycle);

  /// For longer pauses: `stop`, then `finish_stopped` for each cycle, then `resume`.
  PhaseEvent stop(const CycleRecord& record, Phase phase);
  void finish_stopped(Cycle& cycle);
  void resume(PhaseEvent& pause);
  void publish(const PhaseEvent& event);

 private:
  PhaseEvent begin(const CycleRecord& record, Phase phase);
  /// Adds the CPU time of `body` to the current phase.
  void metered(Cycle& cycle, const std::function<void()>& body);

  Collector& collector_;
  FixedCosts fixed_costs_{collector_};
};

}  // namespace evaclab
