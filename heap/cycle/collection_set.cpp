#include "heap/cycle/collection_set.hpp"

namespace evaclab {
namespace {

void promote_in_place(Collector& collector, Region& region, CycleRecord& record) {
  collector.probes.reached(RarePath::PromotionInPlace);
  collector.space.free.promote(region);
  record.promoted_in_place += region.live;
  record.garbage_promoted_in_place += region.used() - region.live;
}

void add_to_collection_set(Space& space, Region& region, CycleRecord& record) {
  space.free.close(region);
  space.regions.flags(region.id).in_collection_set = true;
  record.collected_regions[region.generation] += RegionCount(1);
  record.collected_live[region.generation] += region.live;
}

}  // namespace

std::vector<RegionSnapshot> choosable_regions(const Space& space, MarkScope scope) {
  std::vector<RegionSnapshot> regions;
  for (const Region& region : space.regions.all()) {
    if (!region.holds_objects() || !covers(scope, region.generation)) continue;
    // The rest of old's open region counts as available, so no plan may take it away.
    if (region.grew_since_marking() || space.free.is_open(Stream::Old, region)) continue;
    regions.push_back({.id = region.id,
                       .generation = region.generation,
                       .used = region.used(),
                       .live = region.live,
                       .age = region.age,
                       .humongous = region.kind == RegionKind::HumongousStart});
  }
  platform::charge(Cost::RegionVisited, regions.size());
  return regions;
}

EvacuationPlan adopt_plan(Collector& collector, MarkScope scope, CycleRecord& record) {
  Space& space = collector.space;
  Carryover& carryover = collector.carryover;
  const std::vector<RegionSnapshot> regions = choosable_regions(space, scope);
  const unsigned workers =
      record.degenerated ? collector.settings.parallel_gc_threads : collector.settings.gc_threads;
  const EvacuationSnapshot snapshot{.kind = record.kind,
                                    .heap = space.snapshot(),
                                    .immediate_garbage = record.immediate_garbage,
                                    .regions = regions,
                                    .mixed_candidates = carryover.mixed_candidates,
                                    .tenuring_threshold = carryover.tenuring_threshold,
                                    .census = carryover.census,

                                    .degenerated = record.degenerated,
                                    .copiers = workers + collector.world.thread_count()};
  const Policies& policies = collector.policies;
  EvacuationPlan plan =
      policies.budgeting->plan(snapshot, policies.collection_set->choose(snapshot));

  if (plan.old_capacity) space.free.set_old_capacity(*plan.old_capacity);
  // Before any capacity moves with a promotion, so that the budgets meet what the policy was shown.
  if (!plan.collection_set.empty()) space.open_budgets(plan);
  for (const RegionId id : plan.promote_in_place)
    promote_in_place(collector, space.regions[id], record);
  for (const RegionId id : plan.collection_set)
    add_to_collection_set(space, space.regions[id], record);
  std::erase_if(carryover.mixed_candidates, [&](const RegionSnapshot& region) {
    return space.regions.flags(region.id).in_collection_set;
  });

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
