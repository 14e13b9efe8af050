#pragma once

#include <cstdint>

#include "heap/base/enums.hpp"

namespace evaclab {

/// What `--fault` can inject.
enum class Fault {
  AllocationIdle,
  AllocationRoots,
  AllocationMark,
  AllocationEvacuation,
  AllocationUpdateRefs,
  YoungCopy,
  Promotion,
  OldCopy,
  StalledWorker,
  SlowSafepoint,
};
constexpr auto names_of(Fault /*tag*/) {
  return enum_names("alloc-idle", "alloc-roots", "alloc-mark", "alloc-evacuation",
                    "alloc-update-refs", "young-copy", "promotion", "old-copy", "stalled-worker",
                    "slow-safepoint");
}
/// The probability of each fault at each opportunity.
using FaultRates = EnumMap<Fault, double>;

/// Paths that a test campaign must be able to show it has reached.
enum class RarePath {
  MutatorWonCopy,
  MutatorLostCopy,
  WorkerLostCopy,
  SelfForwarding,
  Loan,
  PromotionInPlace,
  PreemptedOldMark,
  AbandonedOldMark,
  RepeatedFinalMark,
  Assist,
  DegeneratedOutsideCycle,
  DegeneratedRoots,
  DegeneratedMark,
  DegeneratedEvacuation,
  DegeneratedUpdateRefs,
  UpgradeToFull,
  HumongousMoved,
  CopyOverflow,
  GrownRegionChosen,
};
constexpr auto names_of(RarePath /*tag*/) {
  return enum_names("mutator-won-copy", "mutator-lost-copy", "worker-lost-copy", "self-forwarding",
                    "loan", "promotion-in-place", "preempted-old-mark", "abandoned-old-mark",
                    "repeated-final-mark", "assist", "degenerated-outside-cycle",
                    "degenerated-roots", "degenerated-mark", "degenerated-evacuation",
                    "degenerated-update-refs", "upgrade-to-full", "humongous-moved",
                    "copy-overflow", "grown-region-chosen");
}
using RarePathCounts = EnumMap<RarePath, std::uint64_t>;

}  // namespace evaclab
