#include <algorithm>

#include "policies/evacuation/reserves.hpp"
#include "policies/shares.hpp"

namespace evaclab {
namespace {

constexpr Tunable<Percent> kKeptByMutators{
    "kept-by-mutators",
    {90},
    {0},
    {100},
    "Percent of their space at final mark that mutators keep for the rest of the cycle. The "
    "trigger counted on it, with a margin that copies may have."};
/// The trigger did not count on the dead regions that final mark has just freed, so copies may have
/// one part in this many of those.
constexpr unsigned kWindfallDivisor = 2;
/// With fewer empty regions, sparing one would leave too little to collect with.
constexpr RegionCount kEnoughToSpareOne{3};

/// The empty regions that copies must leave to mutators.
RegionCount left_to_mutators(const EvacuationSnapshot& snapshot, const PolicySettings& settings) {
  if (snapshot.degenerated) return {};
  const RegionSize region = snapshot.heap.region_size;
  const Bytes available = snapshot.heap.mutator_available;
  const Bytes in_open_region = available - region * region.floor(available);
  const Bytes kept = kKeptByMutators.in(settings).of(
      available - std::min(snapshot.immediate_garbage, available) / kWindfallDivisor);
  // Their open region may be nearly full, or be chosen for evacuation.
  const RegionCount least(snapshot.heap.young.free_regions >= kEnoughToSpareOne ? 1 : 0);
  return std::max(least, region.ceil(kept.minus_or_zero(in_open_region)));
}

class DemandSelector {
 public:
  explicit DemandSelector(const SelectionRequest& request)
      : request_(request), room_(request.room), prices_(request.prices) {
    const HeapSnapshot& heap = request.snapshot.heap;
    spendable_ = room_.young.minus_or_zero(room_.region *
                                           left_to_mutators(request.snapshot, request.settings));
    old_limit_ = old_reserve(request.settings, room_.region, heap.old.capacity);
    if (request.settings.sizes_adaptively()) {
      const RegionCount old = heap.old.regions + room_.old_regions;
      growth_limit_ = std::min({room_.region.floor(spendable_), empty_regions(heap),
                                old_share(request.settings, heap).minus_or_zero(old)});
    }
  }

  Selection select() {
    take_best_first();
    if (!selection_.regions.empty()) pay();
    return selection_;
  }

 private:
  /// Goes on after a region that does not fit, since one of another account still may.
  void take_best_first() {
    for (const RegionSnapshot& region : request_.choice.evacuate) {
      const Account account = account_of(region, request_.snapshot.tenuring_threshold);
      EnumMap<Account, Bytes> live = selection_.live;
      live[account] += region.live;
      if (affordable(live)) selection_.take(account, region);
    }
  }

  /// The regions that old lacks for that much.
  RegionCount growth_for(Bytes in_old) const {
    return room_.region.ceil(in_old.minus_or_zero(room_.old));
  }

  /// Young pays for its own copies and for old's growth, with what it has and what old can lend.
  bool affordable(const EnumMap<Account, Bytes>& live) const {
    const Bytes old = prices_.of(Account::Old, live[Account::Old]);
    const Bytes in_old = std::max(old, room_.compaction_floor) +
                         prices_.of(Account::Promotion, live[Account::Promotion]);
    const RegionCount growth = growth_for(in_old);
    return old <= old_limit_ && growth <= growth_limit_ &&
           prices_.of(Account::Young, live[Account::Young]) + room_.region * growth <=
               spendable_ + room_.region * lendable(room_, in_old);
  }

  /// Bounds on the live bytes that come of age in the chosen regions that are not themselves aged.
  std::pair<Bytes, Bytes> coming_of_age() const {
    const EvacuationSnapshot& snapshot = request_.snapshot;
    const Bytes chosen = selection_.live[Account::Young];
    if (snapshot.tenuring_threshold == kNeverTenure) return {};
    if (!request_.census_is_current) return {Bytes(), chosen};
    Bytes due = to_bytes(snapshot.census.from(snapshot.tenuring_threshold).words);
    Bytes in_aged;
    Bytes in_others;
    for (const RegionSnapshot& region : snapshot.regions) {
      if (region.generation == Generation::Old) continue;
      (is_aged(region, snapshot.tenuring_threshold) ? in_aged : in_others) += region.live;
    }
    // The census does not say where they are: at least what the other regions cannot hold is in the
    // chosen ones, and at most all.
    due = due.minus_or_zero(in_aged);
    return {std::min(due.minus_or_zero(in_others - chosen), chosen), std::min(due, chosen)};
  }

  void pay() {
    const RegionSize region = room_.region;
    const EnumMap<Account, Bytes>& live = selection_.live;
    const auto [surely_due, perhaps_due] = coming_of_age();
    const Bytes advance = prices_.of(Account::Promotion, live[Account::Promotion]);
    const Bytes least_old = prices_.of(Account::Old, live[Account::Old]);
    const Bytes old =
        least_old.is_zero() ? Bytes() : prices_.with_slack(Account::Old, live[Account::Old]);
    const Bytes due = live[Account::Promotion] + perhaps_due;
    const Bytes promotion = due.is_zero() ? Bytes() : prices_.with_slack(Account::Promotion, due);

    // Old grows by all that it may need, as long as young keeps room for what stays young.
    const Bytes staying = prices_.of(Account::Young, live[Account::Young] - surely_due);
    const Bytes for_young =
        request_.settings.evac_budget == EvacBudget::Enforced
            ? prices_.with_slack(Account::Young, live[Account::Young] - surely_due)
            : staying;
    const RegionCount spare =
        std::min(growth_limit_, region.floor(spendable_.minus_or_zero(for_young)));
    const RegionCount growth =
        std::max(growth_for(least_old + advance), std::min(growth_for(old + promotion), spare));
    Room room = room_;
    room.young = spendable_ - region * growth;
    room.old += region * growth;
    room.old_regions += growth;

    // Old's copies get slack for their LABs only if nobody else goes short for it.
    const bool room_for_slack = old + promotion <= room.old && staying <= room.young;
    const Bytes for_old = std::max(room_for_slack ? old : least_old, room.compaction_floor);
    // A refused promotion is copied within young, so young counts only on those that are paid for.
    const Bytes paid_for = room.loans ? Bytes() : room.old - for_old - advance;
    const Bytes leaving =
        std::min(surely_due, paid_for.scaled(1 / request_.settings.waste(Account::Promotion)));
    selection_.old_growth = growth;
    selection_.budgets =
        settle(room, for_old,
               {.young = prices_.with_slack(Account::Young, live[Account::Young] - leaving),
                .old = std::min(old, for_old),
                .advance_promotion = advance,
                .ordinary_promotion = promotion - advance,
                .collateral = selection_.young_regions()});
  }

  const SelectionRequest& request_;
  const Room& room_;
  const Prices& prices_;
  /// Young's space, less what is left to mutators.
  Bytes spendable_;
  Bytes old_limit_;
  RegionCount growth_limit_;
  Selection selection_;
};

}  // namespace

std::vector<PolicyParameter> demand_parameters() { return declare({}, kKeptByMutators); }

Selection select_by_demand(const SelectionRequest& request) {
  return DemandSelector(request).select();
}

}  // namespace evaclab
