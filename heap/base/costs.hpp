#pragma once

#include <cstdint>

#include "heap/base/enums.hpp"
#include "heap/base/units.hpp"

namespace evaclab {

/// The kinds of work that take simulated time; `evaclab list costs` explains each. Misses at
/// random places come in threes, in the order of `Miss`.
// clang-format off
enum class Cost {
  Allocation, ArrayMade, WordAllocated, Load, Store, SlotLogged, SlotHealed, SlotRemembered,
  Compute, OverlappedMiss, LoadNear, LoadFar, LoadWalk,
  RootCardSkipped, RootCard, RootObject, RootSlot, RootFound, RootBitMiss, RootNear, RootFar,
  RootWalk,
  ObjectMarked, ObjectAged, EdgeFollowed, SlotScanned, MarkBitMiss, AgedMiss, MarkNear, MarkFar,
  MarkWalk,
  CopyBitmapWord, ObjectCopied, WordCopied, ObjectPromoted, SlotPromoted, CopyMiss,
  UpdateCardSkipped, UpdateCard, UpdateBitmapWord, ObjectWalked, SlotExamined, SlotRecalled,
  SlotUpdated, SweepMiss, ChainedMiss, UpdateNear, UpdateFar, UpdateWalk,
  ObjectCompacted, SlotCompacted, WordCompacted,
  WordCleared, CardReset, CardInUse,
  // A larger heap with as many regions has no more of the rest.
  Request, SlowPath, RootPhase, MarkPhase, MarkRuntime, EvacuatePhase, UpdatePhase, UpdateRuntime,
  Pause, ColdPause, FinalMark, RegionVisited,
  Cycle, ColdCycle, GlobalCycle, Cleanup, ThreadVisited, RegionRecycled, CycleWait, CycleEnd, Poll,
};
constexpr auto names_of(Cost /*tag*/) {
  return enum_names(
      "allocation", "array-made", "word-allocated", "load", "store", "slot-logged", "slot-healed",
      "slot-remembered", "compute", "overlapped-miss", "load-near", "load-far", "load-walk",
      "root-card-skipped", "root-card", "root-object", "root-slot", "root-found", "root-bit-miss",
      "root-near", "root-far", "root-walk",
      "object-marked", "object-aged", "edge-followed", "slot-scanned", "mark-bit-miss",
      "aged-miss", "mark-near", "mark-far", "mark-walk",
      "copy-bitmap-word", "object-copied", "word-copied", "object-promoted", "slot-promoted",
      "copy-miss",
      "update-card-skipped", "update-card", "update-bitmap-word", "object-walked", "slot-examined",
      "slot-recalled", "slot-updated", "sweep-miss", "chained-miss",
      "update-near", "update-far", "update-walk",
      "object-compacted", "slot-compacted", "word-compacted",
      "word-cleared", "card-reset", "card-in-use",
      "request", "slow-path", "root-phase", "mark-phase", "mark-runtime", "evacuate-phase",
      "update-phase", "update-runtime",
      "pause", "cold-pause", "final-mark", "region-visited",
      "cycle", "cold-cycle", "global-cycle", "cleanup", "thread-visited", "region-recycled",
      "cycle-wait", "cycle-end", "poll");
}
// clang-format on

/// In a scaled run, each unit of such work stands for many.
constexpr bool grows_with_size(Cost kind) { return kind < Cost::Request; }

/// What a JVM's card table has a byte for.
inline constexpr Bytes kCardSize{512};

using WorkCounts = EnumMap<Cost, std::uint64_t>;

struct CostTable {
  EnumMap<Cost, double> nanoseconds;
  /// What one core can keep at hand.
  Bytes cache_size = 1_MiB;
};

}  // namespace evaclab
