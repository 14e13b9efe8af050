#include "heap/cycle/collection_set.hpp"

#include "heap/base/sabotage.hpp"

namespace evaclab {
namespace {

RegionSnapshot snapshot_of(const Region& region) {
  const bool humongous = region.kind == RegionKind::HumongousStart;
  return {.id = region.id,
          .generation = region.generation,
          .used = region.used(),
          .live = region.live,
          .age = region.age,
          .humongous = humongous,
          .plain_data = humongous && Object::at(region.bottom)->header().reference_count() == 0,
          .grew = region.grew_since_marking()};
}

/// The regions of the scope that a policy may choose from.
RegionList choosable_regions(const Space& space, MarkScope scope) {
  RegionList regions;
  for (const Region& region : space.regions.all()) {
    if (region.holds_objects() && covers(scope, region.generation) &&
        !space.regions.in_collection_set(region) && space.free->may_collect(region)) {
      regions.push_back(snapshot_of(region));
    }
  }
  platform::charge(Cost::RegionVisited, regions.size());
  return regions;
}

/// Marks what a region has received since its marking began. Later phases then need not walk it,
/// which they could not once objects are forwarded or copies are placed behind it.
void mark_newcomers(Collector& collector, Region& region) {
  if (!region.grew_since_marking()) return;
  collector.probes.reached(RarePath::GrownRegionChosen);
  for (HeapWord* next = region.mark_top; next < region.top;) {
    const Header header = Object::at(next)->header();
    if (header.kind() == ObjectKind::Filler) {
      region.live -= to_bytes(header.size());
    } else if (!sabotaged(Protection::NewcomerMarks)) {
      collector.space.marks.bits().set(index_of(compress(next)));
    }
    next += header.size().count();
  }
  region.mark_top = region.top;
  region.has_marks = true;
}

void promote_in_place(Collector& collector, Region& region, CycleRecord& record) {
  collector.probes.reached(RarePath::PromotionInPlace);
  mark_newcomers(collector, region);
  collector.space.free->promote(region);
  record.promoted_in_place += region.live;
  record.garbage_promoted_in_place += region.used() - region.live;
}

void add_to_collection_set(Collector& collector, Region& region, CycleRecord& record) {
  Space& space = collector.space;
  mark_newcomers(collector, region);
  space.free->close(region);
  space.regions.flags(region.id).in_collection_set = true;
  record.collected_regions[region.generation] += RegionCount(1);
  record.collected_live[region.generation] += region.live;
}

}  // namespace

Bytes live_in_old(const Space& space) {
  Bytes live;
  for (const Region& region : space.regions.all()) {
    if (region.is(Generation::Old)) live += region.live;
  }
  return live;
}

void choose_mixed_candidates(Collector& collector) {
  RegionList regions = choosable_regions(collector.space, MarkScope::Old);
  std::erase_if(regions, [](const RegionSnapshot& region) { return region.humongous; });
  collector.carryover.mixed_candidates = collector.policies.collection_set->mixed_candidates(
      regions, collector.space.regions.region_size());
}

EvacuationPlan adopt_plan(Collector& collector, MarkScope scope, CycleRecord& record) {
  Space& space = collector.space;
  Carryover& carryover = collector.carryover;
  const RegionList regions = choosable_regions(space, scope);
  // Copies may have been placed in their tails.
  for (RegionSnapshot& candidate : carryover.mixed_candidates) {
    candidate = snapshot_of(space.regions[candidate.id]);
  }
  const unsigned workers =
      record.degenerated ? collector.settings.parallel_gc_threads : collector.settings.gc_threads;
  const EvacuationSnapshot snapshot{.kind = record.kind,
                                    .heap = space.snapshot(),
                                    .immediate_garbage = record.immediate_garbage,
                                    .regions = regions,
                                    .mixed_candidates = carryover.mixed_candidates,
                                    .tenuring_threshold = carryover.tenuring_threshold,
                                    .census = carryover.census,
                                    .old_is_being_marked = collector.old_marker.is_active(),
                                    .degenerated = record.degenerated,
                                    .copiers = workers + collector.world.thread_count()};
  const Policies& policies = collector.policies;
  EvacuationPlan plan =
      policies.budgeting->plan(snapshot, policies.collection_set->choose(snapshot));

  if (plan.old_capacity) space.free->set_old_capacity(*plan.old_capacity);
  // Before any capacity moves with a promotion, so that the budgets meet what the policy was shown.
  if (!plan.collection_set.empty()) space.open_budgets(plan);
  for (const RegionId id : plan.promote_in_place)
    promote_in_place(collector, space.regions[id], record);
  for (const RegionId id : plan.collection_set)
    add_to_collection_set(collector, space.regions[id], record);
  std::erase_if(carryover.mixed_candidates, [&](const RegionSnapshot& region) {
    return space.regions.flags(region.id).in_collection_set;
  });
  if (scope == MarkScope::Global && plan.leaves_candidates) choose_mixed_candidates(collector);
  space.free->reserve_for(plan);

  carryover.promotion_potential = plan.promotion_potential;
  record.plan = plan.reason;
  record.limited_by_budget = plan.limited_by_budget;
  record.loan = space.regions.region_size() * space.ledger.loan();
  if (!record.loan.is_zero()) collector.probes.reached(RarePath::Loan);
  if (scope == MarkScope::Young && !record.collected_regions[Generation::Old].is_zero()) {
    record.kind = CycleKind::Mixed;
  }
  return plan;
}

}  // namespace evaclab
