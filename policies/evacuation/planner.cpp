#include "policies/evacuation/planner.hpp"

#include <fmt/core.h>

#include <algorithm>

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
void plan_promotion_in_place(const Candidates& candidates, GenerationSizing sizing, Room& room,
                             EvacuationPlan& plan) {
  for (const RegionList* list : {&candidates.humongous, &candidates.in_place}) {
    for (const RegionSnapshot& region : *list) {
      if (sizing == GenerationSizing::Fixed) {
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
}

std::string describe(const Candidates& candidates, const Selection& selection,
                     std::size_t in_place) {
  const auto part = [&](Account account) {
    return fmt::format("{} of {}", selection.counts[account],
                       candidates.by_account[account].size());
  };
  const std::string evacuation =
      candidates.shortcut
          ? "too little garbage outside dead regions to evacuate"
          : fmt::format("evacuate {} young, {} aged and {} old regions", part(Account::Young),
                        part(Account::Promotion), part(Account::Old));
  return in_place == 0 ? evacuation : fmt::format("{}; promote {} in place", evacuation, in_place);
}

}  // namespace

EvacuationPlanner::EvacuationPlanner(const PolicySettings& settings, CensusPoint census)
    : settings_(settings), census_(census) {}

EvacuationPlan EvacuationPlanner::plan(const EvacuationSnapshot& snapshot) const {
  const Candidates candidates = find_candidates(snapshot, settings_);
  const bool by_demand = settings_.reserve_sizing == ReserveSizing::Demand;
  EvacuationPlan plan{.promote_in_pause = settings_.region_promotion == RegionPromotion::Pause,
                      .overflow = settings_.evac_budget == EvacBudget::Overflow};
  Room room = room_in(snapshot.heap, settings_);
  plan_promotion_in_place(candidates, settings_.generation_sizing, room, plan);

  const bool pooled = by_demand && settings_.generation_sizing == GenerationSizing::Adaptive;
  if (pooled) {
    // All empty regions form one pool, from which old then grows as it needs.
    room.young += room.region * room.old_regions;
    give_up_old_regions(room, room.old_regions);
    room.loans = false;
  }
  const SelectionRequest request{.settings = settings_,
                                 .snapshot = snapshot,
                                 .candidates = candidates,
                                 .prices = Prices(settings_, room.region, snapshot.copiers),
                                 .room = room,
                                 .census_is_current = census_ == CensusPoint::Mark};
  const Selection selection = by_demand ? select_by_demand(request) : select_within_shares(request);
  if (pooled) plan.old_capacity = snapshot.heap.old.regions + selection.old_growth;

  plan.collection_set = selection.regions;
  plan.budgets = selection.budgets.accounts;
  plan.loan = selection.budgets.loan;
  plan.allocation_supplement = selection.budgets.allocation_supplement;
  plan.promotion_potential +=
      live_in(candidates.by_account[Account::Promotion]) - selection.live[Account::Promotion];
  plan.limited_by_budget = std::ranges::any_of(all_of<Account>(), [&](Account account) {
    return selection.counts[account] < candidates.by_account[account].size();
  });
  plan.reason = describe(candidates, selection, plan.promote_in_place.size());
  return plan;
}

std::vector<RegionSnapshot> EvacuationPlanner::mixed_candidates(
    std::span<const RegionSnapshot> old_regions, RegionSize region_size) const {
  return sparse_old_regions(old_regions, region_size, settings_);
}

}  // namespace evaclab
