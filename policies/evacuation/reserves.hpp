#pragma once

#include "policies/evacuation/budgets.hpp"
#include "policies/measures.hpp"
#include "policies/registry.hpp"

// The two ways to cut a choice of regions down to what can be paid for.

namespace evaclab {

struct Selection {
  void take(Account account, const RegionSnapshot& region) {
    regions.push_back(region.id);
    live[account] += region.live;
    ++counts[account];
  }
  RegionCount young_regions() const {
    return RegionCount(counts[Account::Young] + counts[Account::Promotion]);
  }

  std::vector<RegionId> regions;
  EnumMap<Account, Bytes> live;
  EnumMap<Account, std::size_t> counts;
  Budgets budgets;
  /// Empty regions that young gives to old for good, before the budgets apply.
  RegionCount old_growth;
};

/// What copying costs.
class Prices {
 public:
  Prices(const PolicySettings& settings, RegionSize region, Words first_labs)
      : settings_(settings), slack_(region.bytes() + to_bytes(first_labs)) {}

  Bytes of(Account account, Bytes live) const { return live.scaled(settings_.waste(account)); }
  /// However little is live, every copier opens a LAB and one of them may be a region long.
  Bytes with_slack(Account account, Bytes live) const {
    return std::max(of(account, live), live + slack_);
  }

 private:
  const PolicySettings& settings_;
  Bytes slack_;
};

struct SelectionRequest {
  const PolicySettings& settings;
  const EvacuationSnapshot& snapshot;
  const RegionChoice& choice;
  /// The regions to evacuate, by the account that pays. An aged region is under promotion alone, so
  /// it is collected only if old has room for it.
  const EnumMap<Account, RegionList>& candidates;
  Prices prices;
  Room room;
  /// Whether the census describes this marking, and not the previous evacuation.
  bool census_is_current = true;
};

/// Shenandoah's way: each account may spend a set share of its generation.
Selection select_within_shares(const SelectionRequest& request);

/// Takes the best regions of any account for as long as the free space lasts.
Selection select_by_demand(const SelectionRequest& request);
std::vector<PolicyParameter> demand_parameters();

}  // namespace evaclab
