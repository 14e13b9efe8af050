#include <algorithm>

#include "policies/evacuation/reserves.hpp"
#include "policies/shares.hpp"

namespace evaclab {
namespace {

/// Returns what the regions taken cost.
Bytes take_within(Bytes reserve, Account account, const SelectionRequest& request,
                  Selection& selection) {
  for (const RegionSnapshot& region : request.candidates[account]) {
    if (request.prices.of(account, selection.live[account] + region.live) > reserve) break;
    selection.take(account, region);
  }
  return request.prices.of(account, selection.live[account]);
}

Bytes old_share_reserve(const SelectionRequest& request) {
  const Room& room = request.room;
  const Bytes wanted =
      request.prices.with_slack(Account::Old, live_in(request.candidates[Account::Old]));
  if (request.candidates[Account::Old].empty()) return room.compaction_floor;
  const Bytes share =
      old_reserve(request.settings, room.region, request.snapshot.heap.old.capacity);
  return std::clamp(std::min(wanted, share), room.compaction_floor, room.old);
}

Bytes young_share_reserve(const SelectionRequest& request) {
  const Bytes share =
      young_reserve(request.settings, request.room.region, request.snapshot.heap.young.capacity);
  // No mutator runs during a passive cycle, so it needs no space left for them.
  if (request.settings.heuristic == Heuristic::Passive) return std::max(share, request.room.young);
  return std::max(share, request.prices.of(Account::Young, request.room.region.bytes()));
}

}  // namespace

Selection select_within_shares(const SelectionRequest& request) {
  const Room& room = request.room;
  const Prices& prices = request.prices;
  Selection selection;

  const Bytes for_old = old_share_reserve(request);
  const bool mixed = !take_within(for_old, Account::Old, request, selection).is_zero();
  const Bytes advance = take_within(room.old - for_old, Account::Promotion, request, selection);
  const Bytes within_reach = room.young + room.region * lendable(room, for_old + advance);
  take_within(std::min(young_share_reserve(request), within_reach), Account::Young, request,
              selection);
  if (selection.regions.empty()) return selection;

  const Bytes young = prices.with_slack(Account::Young, selection.live[Account::Young]);
  const Bytes old = mixed ? prices.with_slack(Account::Old, selection.live[Account::Old]) : Bytes();
  // Nothing says how much comes of age in the young regions, so allow for all of it.
  selection.budgets = settle(room, for_old,
                             {.young = young,
                              .old = std::min(old, for_old),
                              .advance_promotion = advance,
                              .ordinary_promotion = young,
                              .collateral = selection.young_regions()});
  return selection;
}

}  // namespace evaclab
