#include <algorithm>

#include "policies/built_in.hpp"
#include "policies/evacuation/plan_reason.hpp"
#include "policies/evacuation/reserves.hpp"
#include "policies/shares.hpp"

namespace evaclab {
namespace {

Room room_in(const HeapSnapshot& heap, const PolicySettings& settings) {
  return {.region = heap.region_size,
          .young = heap.young.available,
          .old = heap.old.available,
          .old_regions = heap.old.free_regions,
          .compaction_floor =
              std::min(heap.region_size * compaction_floor(settings, heap), heap.old.available),
          .loans = settings.loans};
}

void give_up_old_regions(Room& room, RegionCount regions) {
  room.old_regions -= regions;
  room.old -= room.region * regions;
}

/// A fixed old generation must have room for what is relabelled; an adaptive one grows.
void plan_promotion_in_place(const RegionChoice& choice, bool old_grows, Room& room,
                             EvacuationPlan& plan) {
  for (const RegionSnapshot& region : choice.promote_in_place) {
    if (!old_grows) {
      const RegionCount size = room.region.ceil(region.used);
      if (size > room.old_regions || room.region * size + room.compaction_floor > room.old) {
        plan.promotion_potential += region.live;
        continue;
      }
      give_up_old_regions(room, size);
    }
    plan.promote_in_place.push_back(region.id);
  }
}

/// Decides at final mark how much of the choice is carried out, and who pays.
class Budgeting final : public BudgetingPolicy {
 public:
  explicit Budgeting(const PolicyContext& context)
      : settings_(context.settings),
        census_(context.heap.census),
        smallest_lab_(context.heap.smallest_lab) {}

  EvacuationPlan plan(const EvacuationSnapshot& snapshot,
                      const RegionChoice& choice) const override;

 private:
  PolicySettings settings_;
  CensusPoint census_;
  Words smallest_lab_;
};

EvacuationPlan Budgeting::plan(const EvacuationSnapshot& snapshot,
                               const RegionChoice& choice) const {
  EnumMap<Account, RegionList> candidates;
  for (const RegionSnapshot& region : choice.evacuate) {
    candidates[account_of(region, snapshot.tenuring_threshold)].push_back(region);
  }
  const bool by_demand = settings_.budgets_by_demand();
  EvacuationPlan plan{.promote_in_pause = choice.promote_in_pause,
                      .overflow = settings_.evac_budget == EvacBudget::Overflow};
  Room room = room_in(snapshot.heap, settings_);
  plan_promotion_in_place(choice, settings_.sizes_adaptively(), room, plan);

  const bool pooled = by_demand && settings_.sizes_adaptively();
  if (pooled) {
    // All empty regions form one pool, from which old then grows as it needs.
    room.young += room.region * room.old_regions;
    give_up_old_regions(room, room.old_regions);
    room.loans = false;
  }
  const SelectionRequest request{
      .settings = settings_,
      .snapshot = snapshot,
      .choice = choice,
      .candidates = candidates,
      .prices = Prices(settings_, room.region, smallest_lab_ * snapshot.copiers),
      .room = room,
      .census_is_current = census_ == CensusPoint::Mark};
  const Selection selection = by_demand ? select_by_demand(request) : select_within_shares(request);
  if (pooled) plan.old_capacity = snapshot.heap.old.regions + selection.old_growth;

  plan.collection_set = selection.regions;
  plan.budgets = selection.budgets.accounts;
  plan.loan = selection.budgets.loan;
  plan.allocation_supplement = selection.budgets.allocation_supplement;
  plan.promotion_potential +=
      live_in(candidates[Account::Promotion]) - selection.live[Account::Promotion];
  EnumMap<Account, std::size_t> offered;
  for (const Account account : all_of<Account>()) offered[account] = candidates[account].size();
  plan.limited_by_budget = selection.counts.values != offered.values;
  plan.reason = describe_plan(choice, offered, selection.counts, plan.promote_in_place.size());
  return plan;
}

}  // namespace

void add_budgeting(PolicyRegistry& registry) {
  registry.add<Budgeting>(
      {std::string(name_of(ReserveSizing::Share)),
       "Each account may spend a set share of its generation, as in Shenandoah."});
  registry.add<Budgeting>({std::string(name_of(ReserveSizing::Demand)),
                           "Pays for the best regions of any account while the free space lasts.",
                           demand_parameters()});
}

}  // namespace evaclab
