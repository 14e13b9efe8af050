#include "heap/cycle/full_cycle.hpp"

#include "heap/phases/recycling.hpp"

namespace evaclab {

FullCycle::FullCycle(Collector& owner, Trigger trigger, std::span<const Words> waiting)
    : Cycle(owner, CycleKind::Full, std::move(trigger), Phase::Reset) {
  const RegionSize region = space.regions.region_size();
  Bytes regular;
  for (const Words size : waiting) {
    if (size > region.words()) {
      wanted_ += region.ceil(to_bytes(size));
      wants_gap_ = true;
    } else {
      regular += to_bytes(size);
    }
  }
  wanted_ += region.ceil(regular);
}

Work& FullCycle::prepare(Phase phase) {
  if (phase == Phase::Reset) return own(reset_marks(space, MarkScope::Global));
  if (phase == Phase::Mark) return collector.marker;
  return own(phase == Phase::Evacuate ? compaction_->plan() : compaction_->move());
}

std::optional<Phase> FullCycle::complete(Phase phase) {
  switch (phase) {
    case Phase::Reset:
      return Phase::InitMark;
    case Phase::InitMark:
      init_mark();
      return Phase::Mark;
    case Phase::Mark:
      return Phase::FinalMark;
    case Phase::FinalMark:
      final_mark();
      return Phase::Evacuate;
    case Phase::Evacuate:
      lay_out();
      return Phase::UpdateRefs;
    default:
      compaction_->finish();
      collector.verify({.boundary = "after a full collection"});
      return std::nullopt;
  }
}

void FullCycle::init_mark() {
  const platform::Lock lock = space.lock();
  collector.retire_tlabs();
  collector.marker.abandon();
  collector.abandon_old_work();
  collector.flush_all_overwritten();
  collector.update_barriers(false);
  // A marking that was cut short may have left half of the remembered set unscanned.
  collector.verify({.boundary = "before a full collection",
                    .remembered_complete = false,
                    .remembered_valid = false});
  collector.marker.begin(MarkScope::Global);
  collector.marker.offer(collector.world.roots());
}

void FullCycle::final_mark() {
  const platform::Lock lock = space.lock();
  record_marking(collector.marker.finish());
  record.live = record.marked[Generation::Young] + record.marked[Generation::Old];
  record.old_live = record.marked[Generation::Old];
  record.immediate_garbage = free_dead_regions(space, MarkScope::Global);
  collector.carryover.promotion_potential = Bytes(0);
  compaction_.emplace(space, collector.settings.parallel_gc_threads,
                      collector.carryover.tenuring_threshold);
}

void FullCycle::lay_out() {
  if (collector.is_generational()) {
    const Cohort of_age = record.marked_by_age.from(collector.carryover.tenuring_threshold);
    record.promoted_in_place = compaction_->tenure(collector.policies.sizing->tenured_by_compaction(
        {.heap = collector.snapshot(),
         .survivors = compaction_->survivors(),
         .old_survivors = compaction_->old_survivors(),
         .wanted = wanted_,
         .live = record.live.value(),
         .tenured = record.old_live + to_bytes(of_age.words)}));
  }
  const RescueRules rules = collector.policies.recovery->rules();
  // A gap that is only just long enough might go to the reserve.
  if (wants_gap_ && rules.moves_humongous &&
      compaction_->make_gap(rules.lends_reserve ? wanted_ : kMostRegions)) {
    collector.probes.reached(RarePath::HumongousMoved);
  }
  collector.world.update_roots([&](Ref root) { return compaction_->forward(root); });
}

}  // namespace evaclab
