#include "heap/cycle/collector.hpp"

#include "heap/base/sabotage.hpp"
#include "heap/contract/guards.hpp"

namespace evaclab {
namespace {

/// If more marking than this turns up in a final-mark pause, it is done concurrently instead.
constexpr unsigned kMarkingStepsInPause = 2;

}  // namespace

Collector::Collector(const HeapSettings& heap_settings, Policies heap_policies,
                     EventSink& event_sink)
    : settings(heap_settings),
      policies(guard(std::move(heap_policies), settings, &event_sink)),
      sink(event_sink),
      probes(settings.faults, settings.seed),
      space(settings),
      world(space.regions.map(), space.remembered.current().bits()),
      marker(space),
      old_marker(space),
      evacuator(space, *policies.labs, settings.smallest_lab, probes),
      crew(settings, probes),
      pacer(*policies.pacing, space, crew) {
  if (settings.verify) verifier_.emplace(space, world);
  if (is_generational()) carryover.tenuring_threshold = policies.tenuring->initial_threshold();
  if (settings.mode != Mode::None) resize();
}

HeapSnapshot Collector::snapshot() const {
  const platform::Lock lock = space.lock();
  return space.snapshot();
}

TriggerSnapshot Collector::trigger_snapshot() const {
  return {.now = platform::now(), .heap = snapshot(), .old = old_backlog()};
}

OldBacklog Collector::old_backlog() const {
  OldBacklog backlog{.mixed_candidates = RegionCount(carryover.mixed_candidates.size()),
                     .promotion_potential = carryover.promotion_potential};
  for (const RegionSnapshot& region : carryover.mixed_candidates) {
    backlog.candidates_live += region.live;
  }
  if (!carryover.mixed_candidates.empty()) backlog.state = OldState::Evacuating;
  if (old_marker.is_active()) backlog.state = OldState::Marking;
  return backlog;
}

Occupation Collector::occupation() const {
  const platform::Lock lock(occupation_mutex_);
  return occupation_;
}

void Collector::announce(std::optional<Phase> phase, CycleKind kind) {
  const platform::Lock lock(occupation_mutex_);
  occupation_ = {phase, kind, old_marker.is_active()};
}

void Collector::flush_overwritten(MutatorThread& thread) {
  const std::span<const Ref> overwritten = thread.take_overwritten();
  if (sabotaged(Protection::SatbLog)) return;
  marker.offer(overwritten);
  old_marker.offer(overwritten);
}

void Collector::flush_all_overwritten() {
  for (MutatorThread* thread : world.threads()) flush_overwritten(*thread);
}

bool Collector::complete_marking(Marker& which) {
  flush_all_overwritten();
  const unsigned steps = probes.fault(Fault::StalledWorker) ? 0 : kMarkingStepsInPause;
  for (unsigned step = 0; step < steps; ++step) {
    which.step(crew.workers().front().context);
  }
  if (which.has_unclaimed()) probes.reached(RarePath::RepeatedFinalMark);
  return !which.has_unclaimed();
}

void Collector::abandon_old_work() {
  if (old_marker.is_active()) probes.reached(RarePath::AbandonedOldMark);
  old_marker.abandon();
  carryover.mixed_candidates.clear();
}

void Collector::retire_tlabs() {
  for (MutatorThread* thread : world.threads()) thread->retire_tlab();
}

void Collector::settle_labs() {
  for (Crew::Worker& worker : crew.workers()) evacuator.settle(worker.context);
  for (MutatorThread* thread : world.threads()) evacuator.settle(thread->copying);
}

void Collector::update_barriers(bool forwarding) {
  world.set_barriers(
      {.marking = marker.is_active() || old_marker.is_active(), .forwarding = forwarding},
      space.remembered.current().bits());
}

void Collector::verify(const Expectation& expectation) {
  if (verifier_) crew.stand_by([&] { verifier_->verify(expectation); });
}

void Collector::conclude(CycleRecord& record) {
  record.end = platform::now();
  {
    const platform::Lock lock = space.lock();
    record.after = space.snapshot();
    record.after.largest_free_run = space.free->largest_free_run();
    record.after.old_span = space.regions.span(Generation::Old);
    for (const Region& region : space.regions.all()) {
      if (region.is(Generation::Old) && region.tail() >= settings.smallest_lab) {
        record.after.old_partly_used += RegionCount(1);
      }
    }
  }
  policies.trigger->observe(record);
  policies.collection_set->observe(record);
  policies.budgeting->observe(record);
  policies.tenuring->observe(record);
  policies.sizing->observe(record);
  policies.recovery->observe(record);
  // A cycle that was cut short is followed at once by the one that replaces it.
  if (record.abandoned) return;
  resize();
  policies.trigger->sample(trigger_snapshot());
}

void Collector::resize() {
  const TriggerSnapshot now = trigger_snapshot();
  const SizingPlan plan = policies.sizing->plan({now.heap, now.old, policies.trigger->runway(now)});
  {
    const platform::Lock lock = space.lock();
    space.resize(plan);
  }
  carryover.old_limit = plan.old_limit;
  pacer.begin({.heap = snapshot()});
}

}  // namespace evaclab
