#pragma once

#include <optional>
#include <vector>

#include "heap/cycle/evacuating_cycle.hpp"
#include "heap/cycle/phase_runner.hpp"

namespace evaclab {

/// What the controller does about failed allocations and copies: a degenerated cycle, then a full
/// one, and only then out-of-memory.
class Rescue {
 public:
  struct Plan {
    Failure failure;
    Recovery recovery = Recovery::Degenerate;
  };

  Rescue(Collector& collector, PhaseRunner& runner)
      : collector_(collector),
        runner_(runner),
        empty_young_(collector.snapshot().mutator_available) {}

  /// Cheap, and safe from any thread.
  bool may_be_needed() const {
    return collector_.requests.has_stalls() || collector_.evacuator.has_new_failure();
  }
  /// Serves the waiting allocations that fit by now. Returns a plan if a failure calls for a pause.
  /// `cycle` is the one in progress, if any.
  std::optional<Plan> assess(EvacuatingCycle* cycle);
  /// Ends `cycle`, or a new one, in a pause. Returns the concluded records of what it ran, and
  /// leaves its answers undelivered.
  std::vector<CycleRecord> carry_out(const Plan& plan, EvacuatingCycle* cycle);

  void note_concurrent_cycle() { degenerated_in_a_row_ = 0; }

 private:
  std::optional<Plan> assess_copies(EvacuatingCycle& cycle);
  Failure explain(const Errand& stall) const;
  Recovery recovery_for(const Failure& failure) const;
  /// Returns why a full cycle must follow, if one must.
  std::optional<std::string_view> finish_degenerated(EvacuatingCycle& cycle, Instant start);
  void give_way(EvacuatingCycle& cycle);
  CycleRecord run_full(const Failure& failure, Trigger trigger, Instant start);
  /// Returns the errands that did not fit.
  std::vector<Errand*> serve(std::vector<Errand*> stalls, Urgency urgency);
  std::vector<Errand*> stalls() const { return collector_.requests.errands(Errand::Kind::Memory); }

  Collector& collector_;
  PhaseRunner& runner_;
  /// What mutators had before anything was allocated. Young may be stretched beyond it for a while.
  Bytes empty_young_;
  unsigned degenerated_in_a_row_ = 0;
};

}  // namespace evaclab
