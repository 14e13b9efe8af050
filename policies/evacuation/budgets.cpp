#include "policies/evacuation/budgets.hpp"

#include <algorithm>

namespace evaclab {

RegionCount lendable(const Room& room, Bytes committed) {
  if (!room.loans) return {};
  return std::min(room.old_regions, room.region.floor(room.old.minus_or_zero(committed)));
}

Budgets settle(const Room& room, Bytes old_reserve, const Demand& demand) {
  const RegionSize region = room.region;
  RegionCount unlent = lendable(room, old_reserve + demand.advance_promotion);

  // Young's copies come first: if they fail, the cycle does.
  const RegionCount loan = std::min(unlent, region.ceil(demand.young.minus_or_zero(room.young)));
  unlent -= loan;

  // The unused part of the compaction floor is kept from promotions by lending it, or else by
  // leaving it in old's own budget.
  const RegionCount gap =
      region.floor(room.compaction_floor.minus_or_zero(demand.old + region * loan));
  const RegionCount shelter = std::min(unlent, gap);
  unlent -= shelter;
  const Bytes lent = region * (loan + shelter);
  const Bytes old = shelter < gap ? room.compaction_floor - lent : demand.old;

  // Objects that come of age get what is left, since one that is refused just stays young.
  const Bytes ordinary = std::min(demand.ordinary_promotion,
                                  room.old.minus_or_zero(old + demand.advance_promotion + lent));
  unlent = unlent.minus_or_zero(region.ceil(ordinary));
  // Mutators may have the rest, but all loans together must be repaid from what the cycle frees.
  const RegionCount runway = std::min(unlent, demand.collateral.minus_or_zero(loan + shelter));

  Budgets budgets{.loan = loan, .allocation_supplement = shelter + runway};
  budgets.accounts[Account::Young] = std::min(demand.young, room.young + region * loan);
  budgets.accounts[Account::Promotion] = demand.advance_promotion + ordinary;
  budgets.accounts[Account::Old] = old;
  return budgets;
}

}  // namespace evaclab
