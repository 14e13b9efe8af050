#pragma once

#include "heap/contract/plans.hpp"

// The budget arithmetic of PRs 127 and 156. Only whole regions change hands, so what is lent rounds
// down and what is needed rounds up.

namespace evaclab {

/// The space that one evacuation can draw on.
struct Room {
  RegionSize region;
  Bytes young;
  Bytes old;
  /// The part of `old` that is wholly empty regions.
  RegionCount old_regions;
  /// The part of `old` that promotions must leave alone.
  Bytes compaction_floor;
  bool loans = false;
};

/// What a collection set needs, waste included.
struct Demand {
  Bytes young;
  Bytes old;
  /// For aged regions, all of whose objects are promoted.
  Bytes advance_promotion;
  /// The most that is worth reserving for objects of other regions that have come of age.
  Bytes ordinary_promotion;
  /// Young regions that the cycle will free, and with which it repays its loans.
  RegionCount collateral;
};

struct Budgets {
  EnumMap<Account, Bytes> accounts;
  RegionCount loan;
  RegionCount allocation_supplement;
};

/// The regions that old can lend while it keeps `committed` for its own copies.
RegionCount lendable(const Room& room, Bytes committed);

/// `old_reserve` covers `demand.old` and the compaction floor; with the advance promotion it fits
/// in old.
Budgets settle(const Room& room, Bytes old_reserve, const Demand& demand);

}  // namespace evaclab
