#include "harness/model/cost_kinds.hpp"

#include <algorithm>

namespace evaclab {
namespace {
namespace table {

using enum Cost;
using enum CostPart;

constexpr std::string_view kNear = "A cache miss in a page that was used lately";
constexpr std::string_view kFar = "One in another page";
constexpr std::string_view kWalk = "One that misses in the page table too";
constexpr std::string_view kInOrder = "A cache miss among objects that are taken in order";
constexpr std::string_view kBitMiss = "A cache miss in the mark bitmap";
constexpr std::string_view kSkipped = "A card's worth of old that is searched";
constexpr std::string_view kBitmap = "A word of the mark bitmap that is searched";
constexpr std::string_view kStart = "Starting and ending the phase";

constexpr auto kCostKinds = std::to_array<CostKind>({
    {Allocation, Mutator, "A new object"},
    {ArrayMade, Mutator, "More for an array, whose length varies"},
    {WordAllocated, Mutator, "A word of a new object"},
    {Load, Mutator, "Loading a reference"},
    {Store, Mutator, "Storing one"},
    {SlotLogged, Mutator, "Logging the overwritten one during marking"},
    {SlotHealed, Mutator, "The slow path of the load barrier, less any copy"},
    {SlotRemembered, Mutator, "Remembering a slot that now leads from old to young"},
    {Compute, Mutator, "A nanosecond that the workload declares"},
    {OverlappedMiss, Mutator, "A cache miss of a store, or one in the shadow of another"},
    {LoadNear, Mutator, kNear},
    {LoadFar, Mutator, kFar},
    {LoadWalk, Mutator, kWalk},
    {RootCardSkipped, RememberedSet, kSkipped},
    {RootCard, RememberedSet,
     "A dirty card with objects or slots; 0 for a collector that has no cards"},
    {RootObject, RememberedSet, "An object in it"},
    {RootSlot, RememberedSet, "A slot in it, or a remembered one"},
    {RootFound, RememberedSet, "A reference from old to young"},
    {RootBitMiss, RememberedSet, kBitMiss},
    {RootNear, RememberedSet, kNear},
    {RootFar, RememberedSet, kFar},
    {RootWalk, RememberedSet, kWalk},
    {ObjectMarked, Marking, "A live object"},
    {ObjectAged, Marking, "Counting its age, in a young cycle"},
    {EdgeFollowed, Marking, "A reference to an object that may be unmarked"},
    {SlotScanned, Marking, "A slot of a live object"},
    {MarkBitMiss, Marking, kBitMiss},
    {AgedMiss, Marking, "More for a miss on an object whose age is counted"},
    {MarkNear, Marking, kNear},
    {MarkFar, Marking, kFar},
    {MarkWalk, Marking, kWalk},
    {CopyBitmapWord, Evacuation, kBitmap},
    {ObjectCopied, Evacuation, "A copy, by a worker or a mutator"},
    {WordCopied, Evacuation, "A word of it"},
    {ObjectPromoted, Evacuation, "An object that arrives in old, by copying or in place"},
    {SlotPromoted, Evacuation, "A slot of it"},
    {CopyMiss, Evacuation, kInOrder},
    {UpdateCardSkipped, UpdateRefs, kSkipped},
    {UpdateCard, UpdateRefs, "A dirty card"},
    {UpdateBitmapWord, UpdateRefs, kBitmap},
    {ObjectWalked, UpdateRefs, "An object that is visited, also when a JVM fills old's gaps"},
    {SlotExamined, UpdateRefs, "A slot of it"},
    {SlotRecalled, UpdateRefs, "A remembered slot"},
    {SlotUpdated, UpdateRefs, "A slot that refers to a moved object"},
    {SweepMiss, UpdateRefs, kInOrder},
    {ChainedMiss, UpdateRefs, "One that a JVM waits for, as it steps through old"},
    {UpdateNear, UpdateRefs, kNear},
    {UpdateFar, UpdateRefs, kFar},
    {UpdateWalk, UpdateRefs, kWalk},
    {ObjectCompacted, Compaction, "An object in each of a full cycle's two passes"},
    {SlotCompacted, Compaction, "A reference that it adjusts"},
    {WordCompacted, Compaction, "A word that it moves"},
    {WordCleared, Upkeep, "Clearing a word of the mark bitmap that may have marks"},
    {CardReset, Upkeep, "A card of the heap, in each generational cycle"},
    {CardInUse, Upkeep, "A card's worth of young in use as a cycle starts"},
    {Request, Mutator, "A request, beside its work"},
    {SlowPath, Mutator, "Taking a LAB, or an object's room outside one"},
    {RootPhase, RememberedSet, kStart},
    {MarkPhase, Marking, kStart},
    {MarkRuntime, Marking, "The runtime's own objects, when old is marked"},
    {EvacuatePhase, Evacuation, kStart},
    {UpdatePhase, UpdateRefs, kStart},
    {UpdateRuntime, UpdateRefs, "The runtime's own objects, when all of old is updated"},
    {Pause, Pauses, "A pause"},
    {ColdPause, Pauses, "More if the last of its kind was over 10 ms ago"},
    {FinalMark, Pauses, "More for a final mark"},
    {RegionVisited, Pauses, "A region in each pass over them all"},
    {Cycle, Upkeep, "A cycle: its roots, weak references and handshakes"},
    {ColdCycle, Upkeep, "More if the last began over 10 ms ago"},
    {GlobalCycle, Upkeep, "More for a global one, in which a JVM unloads classes"},
    {Cleanup, Upkeep, "More for one that evacuates"},
    {ThreadVisited, Upkeep, "A mutator thread in each cycle"},
    {RegionRecycled, Upkeep, "A region that is reset or freed"},
    {CycleWait, Upkeep, "The time of a cycle in which the collector only waits"},
    {CycleEnd, BetweenCycles, "Statistics and logging after a cycle"},
    {Poll, BetweenCycles, "Waking to ask the trigger"},
});
static_assert(std::ranges::equal(kCostKinds, all_of<Cost>(), {}, &CostKind::kind),
              "each kind of work needs one row, in the order of the enum");

}  // namespace table
}  // namespace

const CostKind& about(Cost kind) { return table::kCostKinds[static_cast<std::size_t>(kind)]; }

std::string_view factor_of(Cost kind) {
  const CostPart part = about(kind).part;
  const bool follows_objects = part < CostPart::Pauses && grows_with_size(kind);
  return follows_objects || part == CostPart::Mutator ? name_of(part) : "fixed";
}

}  // namespace evaclab
