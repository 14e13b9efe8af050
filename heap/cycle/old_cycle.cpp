#include "heap/cycle/old_cycle.hpp"

#include <utility>

#include "heap/cycle/collection_set.hpp"
#include "heap/phases/recycling.hpp"
#include "heap/phases/remembered_work.hpp"

namespace evaclab {

OldCycle::OldCycle(Collector& owner, const CycleRecord& starter)
    : Cycle(owner, CycleKind::Old, starter.trigger, Phase::Mark),
      young_live_(starter.marked[Generation::Young]),
      inherited_allowance_(owner.pacer.left_by_latest_cycle()) {}

void OldCycle::resume() {
  collector.pacer.begin({.phase = Phase::Mark,
                         .kind = CycleKind::Old,
                         .heap = collector.snapshot(),
                         .work_expected = collector.carryover.marking_work[CycleKind::Old],
                         .inherited = std::exchange(inherited_allowance_, {})});
}

Work& OldCycle::prepare(Phase phase) {
  return phase == Phase::Mark ? collector.old_marker : own(scrub_old(space));
}

std::optional<Phase> OldCycle::complete(Phase phase) {
  if (phase == Phase::Mark) return Phase::FinalMark;
  if (phase == Phase::Scrub) return std::nullopt;
  if (!collector.complete_marking(collector.old_marker)) return Phase::Mark;
  final_mark();
  return Phase::Scrub;
}

void OldCycle::final_mark() {
  const platform::Lock lock = space.lock();
  record_marking(collector.old_marker.finish());
  record.live = young_live_ + record.marked[Generation::Old];
  collector.carryover.marking_work[CycleKind::Old] = record.marked[Generation::Old];
  collector.update_barriers(false);

  Expectation expectation{.boundary = "after old marking", .remembered_valid = false};
  expectation.marked[Generation::Old] = true;
  collector.verify(expectation);

  record.immediate_garbage = free_dead_regions(space, MarkScope::Old);
  record.old_live = live_in_old(space);
  choose_mixed_candidates(collector);
}

}  // namespace evaclab
