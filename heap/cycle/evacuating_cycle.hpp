#pragma once

#include "heap/cycle/cycle.hpp"

namespace evaclab {

/// A young, mixed or global cycle: mark, evacuate, update references, recycle.
/// A trigger for old makes it a young cycle that also starts old marking.
class EvacuatingCycle final : public Cycle {
 public:
  EvacuatingCycle(Collector& owner, Trigger trigger);

  /// Until then it can be abandoned; afterwards it must be finished.
  bool has_marked() const { return has_marked_; }
  /// In the pause in which the remaining phases will run. With no mutator left to protect, copies
  /// may now use any free space of their generation.
  void go_on_stopped();
  /// Checks a cycle that has just been finished in a pause.
  void verify_degenerated() { verify("after a degenerated cycle", Forwarding::None); }

 private:
  Work& prepare(Phase phase) override;
  std::optional<Phase> complete(Phase phase) override;

  void init_mark();
  void final_mark();
  void start_evacuation();
  void init_update_refs();
  void final_update_refs();
  std::optional<Phase> first_needed_from(Phase phase) const;

  void take_census(Census census);
  void age_regions();
  void explain_failed_copy();
  void pace(Phase phase, Bytes work_expected);
  void verify(std::string_view boundary, Forwarding forwarding);
  bool moves_old_objects() const { return !record.collected_regions[Generation::Old].is_zero(); }

  const MarkScope scope_;
  const bool starts_old_marking_;
  bool has_marked_ = false;
  /// Dead old objects have been found but still have remembered slots.
  bool needs_scrub_ = false;
  EvacuationPlan plan_;
  Words allocated_during_marking_;
  Bytes update_work_;
  Bytes collection_set_used_;
};

}  // namespace evaclab
