#include "heap/cycle/evacuating_cycle.hpp"

#include "heap/base/check.hpp"
#include "heap/base/sabotage.hpp"
#include "heap/cycle/collection_set.hpp"
#include "heap/phases/recycling.hpp"
#include "heap/phases/remembered_work.hpp"
#include "heap/phases/update_refs.hpp"

namespace evaclab {
namespace {

/// With fewer, what a LAB strands comes from the size of the objects.
constexpr unsigned kObjectsInLab = 8;

bool is_global(const Collector& collector, const Trigger& trigger) {
  return !collector.is_generational() || trigger.kind == CycleKind::Global;
}

}  // namespace

EvacuatingCycle::EvacuatingCycle(Collector& owner, Trigger trigger)
    : Cycle(owner, CycleKind::Young, std::move(trigger), Phase::Reset),
      scope_(is_global(owner, record.trigger) ? MarkScope::Global : MarkScope::Young),
      starts_old_marking_(scope_ == MarkScope::Young && record.trigger.kind == CycleKind::Old) {
  if (scope_ == MarkScope::Global) record.kind = CycleKind::Global;
  check(!starts_old_marking_ ||
            (!collector.old_marker.is_active() && collector.carryover.mixed_candidates.empty()),
        "trigger-is-valid: old marking was triggered while old was not idle");
  pace(Phase::Mark, collector.carryover.marking_work[record.kind]);
}

Work& EvacuatingCycle::prepare(Phase phase) {
  switch (phase) {
    case Phase::Reset:
      return own(reset_marks(space, starts_old_marking_ ? MarkScope::Global : scope_));
    case Phase::Roots:
      return own(std::make_unique<RememberedRoots>(space, collector.marker));
    case Phase::Mark:
      return collector.marker;
    case Phase::Scrub:
      return own(scrub_old(space));
    case Phase::Promote:
      return own(std::make_unique<RememberPromoted>(space, plan_.promote_in_place));
    case Phase::Evacuate:
      return own(std::make_unique<Evacuation>(space, collector.evacuator, plan_.collection_set));
    case Phase::UpdateRefs:
      return own(std::make_unique<UpdateRefs>(space, collector.evacuator, moves_old_objects()));
    case Phase::Cleanup:
      return own(recycle(space, collector.evacuator, plan_.collection_set));
    default:
      fail("a pause has no concurrent work");
  }
}

std::optional<Phase> EvacuatingCycle::complete(Phase phase) {
  switch (phase) {
    case Phase::Reset:
      return Phase::InitMark;
    case Phase::InitMark:
      init_mark();
      return scope_ == MarkScope::Young ? Phase::Roots : Phase::Mark;
    case Phase::Roots:
      update_work_ = collector.pacer.work_done();
      return Phase::Mark;
    case Phase::Mark:
      return Phase::FinalMark;
    case Phase::FinalMark:
      if (!collector.complete_marking(collector.marker)) return Phase::Mark;
      final_mark();
      start_evacuation();
      return first_needed_from(Phase::Scrub);
    case Phase::Scrub:
      needs_scrub_ = false;
      return first_needed_from(Phase::Promote);
    case Phase::Promote:
      return first_needed_from(Phase::Evacuate);
    case Phase::Evacuate:
      return Phase::InitUpdateRefs;
    case Phase::InitUpdateRefs:
      init_update_refs();
      return Phase::UpdateRefs;
    case Phase::UpdateRefs:
      return Phase::FinalUpdateRefs;
    case Phase::FinalUpdateRefs:
      final_update_refs();
      return Phase::Cleanup;
    default:
      const platform::Lock lock = space.lock();
      space.repay_loan();
      return std::nullopt;
  }
}

std::optional<Phase> EvacuatingCycle::first_needed_from(Phase phase) const {
  if (phase <= Phase::Scrub && needs_scrub_) return Phase::Scrub;
  if (phase <= Phase::Promote && !plan_.promote_in_place.empty() && !plan_.promote_in_pause) {
    return Phase::Promote;
  }
  return plan_.collection_set.empty() ? std::nullopt : std::optional(Phase::Evacuate);
}

void EvacuatingCycle::init_mark() {
  const platform::Lock lock = space.lock();
  collector.retire_tlabs();
  verify("before marking", Forwarding::None);
  if (scope_ == MarkScope::Global) {
    collector.abandon_old_work();
  } else {
    space.remembered.swap();
  }
  if (starts_old_marking_) collector.old_marker.begin(MarkScope::Old);
  collector.marker.begin(scope_, starts_old_marking_ ? &collector.old_marker : nullptr);
  collector.marker.offer(collector.world.roots());
  collector.update_barriers(false);
}

void EvacuatingCycle::final_mark() {
  const platform::Lock lock = space.lock();
  collector.retire_tlabs();
  collector.carryover.marking_work[record.kind] = collector.pacer.work_done();
  const MarkResult result = collector.marker.finish();
  record_marking(result);
  allocated_during_marking_ = result.allocated;
  has_marked_ = true;
  if (scope_ == MarkScope::Global) {
    record.live = result.marked[Generation::Young] + result.marked[Generation::Old];
    record.old_live = live_in_old(space);
    needs_scrub_ = collector.is_generational();
  }
  verify("after marking", Forwarding::None);

  record.immediate_garbage = free_dead_regions(space, scope_);
  if (collector.settings.census == CensusPoint::Mark) take_census(result.census);
  if (collector.is_generational()) {
    record.tenuring_threshold = collector.carryover.tenuring_threshold;
  }
  plan_ = adopt_plan(collector, scope_, record);

  for (Region& region : space.regions.all()) {
    region.watermark = region.top;
    if (space.regions.in_collection_set(region)) collection_set_used_ += region.used();
    if (region.generation == Generation::Young || moves_old_objects()) update_work_ += region.live;
  }
  if (plan_.collection_set.empty()) age_regions();
  if (record.degenerated) space.ledger.allow_overflow();
}

void EvacuatingCycle::start_evacuation() {
  if (plan_.promote_in_pause) {
    RememberPromoted promotion(space, plan_.promote_in_place);
    collector.crew.finish(promotion);
  }
  collector.update_barriers(!plan_.collection_set.empty());
  if (plan_.collection_set.empty()) return;

  collector.evacuator.begin(
      plan_.promotes_objects ? collector.carryover.tenuring_threshold : kNeverTenure,
      plan_.ages_survivors);
  pace(Phase::Evacuate,
       record.collected_live[Generation::Young] + record.collected_live[Generation::Old]);
  if (sabotaged(Protection::RootHealing)) return;
  const RegionMap map = space.regions.map();
  CopyContext& context = collector.crew.workers().front().context;
  collector.world.update_roots([&](Ref root) {
    return map.flags(root).in_collection_set ? collector.evacuator.evacuate(root, context) : root;
  });
}

void EvacuatingCycle::init_update_refs() {
  {
    const platform::Lock lock = space.lock();
    collector.settle_labs();
    record.budgets = space.ledger.close();
    if (record.budgets[Account::Young].borrowed > record.loan) {
      collector.probes.reached(RarePath::CopyOverflow);
    }
    verify("after evacuation", Forwarding::Evacuated);
    check(record.evacuated() + record.budgets[Account::Young].failed_bytes +
                  record.budgets[Account::Old].failed_bytes ==
              record.collected_live[Generation::Young] + record.collected_live[Generation::Old],
          "copied-once: the copies do not add up to the collection set's live size");

    // Objects that stayed behind are missing from the count, and would pass for deaths.
    if (collector.settings.census == CensusPoint::Evacuation && !record.failed_a_copy()) {
      take_census(collector.evacuator.census());
    }
  }
  pace(Phase::UpdateRefs, update_work_);
  const platform::Lock lock = space.lock();
  space.free->end_copying(RegionCount(plan_.collection_set.size()));
}

void EvacuatingCycle::final_update_refs() {
  const platform::Lock lock = space.lock();
  verify("after updating references", Forwarding::Updated);
  // Old marking has kept the logs filling, also with objects whose regions are about to be reused.
  if (!sabotaged(Protection::SatbPurge)) collector.flush_all_overwritten();
  collector.update_barriers(false);
  for (const RegionId id : plan_.collection_set) {
    space.regions.flags(id).in_collection_set = false;
    if (collector.evacuator.keeps(id)) record.kept_regions += RegionCount(1);
  }
  age_regions();
  explain_failed_copy();
}

void EvacuatingCycle::go_on_stopped() {
  collector.evacuator.forget_failures();
  for (Crew::Worker& worker : collector.crew.workers()) {
    for (CopyLab& lab : worker.context.labs.values) lab.refused.reset();
  }
  const platform::Lock lock = space.lock();
  space.ledger.allow_overflow();
}

void EvacuatingCycle::take_census(Census census) {
  if (!collector.is_generational()) return;
  census.at(Age(0)).words += allocated_during_marking_;
  Carryover& carryover = collector.carryover;
  carryover.tenuring_threshold =
      collector.policies.tenuring->threshold({.previous = carryover.census,
                                              .current = census,
                                              .previous_threshold = carryover.tenuring_threshold});
  carryover.census = census;
  record.census = census;
}

void EvacuatingCycle::age_regions() {
  if (record.failed_a_copy() && !plan_.ages_despite_failure) return;
  const Age ageing(plan_.ages_survivors ? 1 : 0);
  for (Region& region : space.regions.all()) {
    if (!region.is(Generation::Young)) continue;
    region.age = region.grew_since_marking() ? Age(0) : std::min(region.age + ageing, kOldestAge);
  }
}

// Only the final accounts show whether the budget would have been enough.
void EvacuatingCycle::explain_failed_copy() {
  if (!record.failure || record.failure->cause != FailureCause::ReserveSpent) return;
  const bool young = record.failure->request == FailedRequest::YoungCopy;
  const Account account = young ? Account::Young : Account::Old;
  const Balance& balance = record.budgets[account];
  const Bytes needed = balance.copied + balance.failed_bytes + balance.wasted - balance.stranded;
  const Bytes refused = young ? record.budgets[Account::Promotion].failed_bytes : Bytes(0);
  // A partition also runs out when only tails are left, or when one object takes most of a LAB.
  const bool labs_are_to_blame =
      collector.settings.free_set == FreeSetKind::Streams
          ? !balance.stranded.is_zero()
          : balance.stranded >= balance.failed_bytes &&
                record.failure->size <= to_bytes(collector.settings.largest_lab) / kObjectsInLab;
  if (needed <= plan_.budgets[account] && labs_are_to_blame) {
    record.failure->cause = FailureCause::ReserveStranded;
  } else if (needed.minus_or_zero(refused) <= plan_.budgets[account] &&
             collector.is_old_full(space.snapshot())) {
    record.failure->cause = FailureCause::OldFull;
  }
}

void EvacuatingCycle::pace(Phase phase, Bytes work_expected) {
  collector.pacer.begin({.phase = phase,
                         .kind = record.kind,
                         .heap = collector.snapshot(),
                         .work_expected = work_expected,
                         .update_work = update_work_,
                         .collection_set_used = collection_set_used_});
}

void EvacuatingCycle::verify(std::string_view boundary, Forwarding forwarding) {
  Expectation expectation{.boundary = boundary,
                          .forwarding = forwarding,
                          .remembered_valid = !needs_scrub_,
                          .young_only = record.kind == CycleKind::Young && !starts_old_marking_};
  expectation.marked[Generation::Young] = has_marked_;
  expectation.marked[Generation::Old] =
      scope_ == MarkScope::Global ? has_marked_
                                  : !starts_old_marking_ && !collector.old_marker.is_active();
  collector.verify(expectation);
}

}  // namespace evaclab
