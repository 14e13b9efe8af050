#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "heap/contract/events.hpp"
#include "heap/contract/snapshots.hpp"

// Each question that the heap puts to a policy, with its answer.

namespace evaclab {

struct TriggerSnapshot {
  Instant now;
  HeapSnapshot heap;
  OldBacklog old;
  /// How long old marking has run since the latest young cycle.
  Duration old_marking_turn{};
};

/// Taken in the final-mark pause, after regions without live data have been freed.
struct EvacuationSnapshot {
  /// Young or Global.
  CycleKind kind = CycleKind::Young;
  HeapSnapshot heap;
  /// Already part of what `heap` shows as available.
  Bytes immediate_garbage;
  /// By rising id. Old regions appear only in a global cycle.
  std::span<const RegionSnapshot> regions;
  /// What the latest old marking left to evacuate, in the order that the policy gave.
  std::span<const RegionSnapshot> mixed_candidates;
  Age tenuring_threshold = kNeverTenure;
  /// The latest census.
  Census census;
  bool old_is_being_marked = false;
  bool degenerated = false;
  /// GC workers and mutators.
  std::size_t copiers = 1;
};

using RegionList = std::vector<RegionSnapshot>;

/// What a cycle would do if space were no object. It holds only regions of the snapshot, unchanged
/// and each once (`plan-is-valid`).
struct RegionChoice {
  /// Best first. No humongous object.
  RegionList evacuate;
  /// Young regions and humongous objects to relabel as old, best first. Needs generations.
  RegionList promote_in_place;
  /// Does the work of `promote_in_place` inside the pause.
  bool promote_in_pause = false;
  /// Why nothing is to be evacuated, if there is more to say than that.
  std::string reason;
};

/// Each of its lists is a part of the choice's, and its budgets keep to `budget-fits`.
struct EvacuationPlan {
  /// Evacuated in this order.
  std::vector<RegionId> collection_set;
  /// Their capacity moves with them.
  std::vector<RegionId> promote_in_place;
  bool promote_in_pause = false;
  /// Moves the boundary between the generations before anything else applies.
  std::optional<RegionCount> old_capacity;
  /// Young's includes what `loan` pays for.
  EnumMap<Account, Bytes> budgets;
  /// Empty old regions that young may use until the cycle ends: for copies, and for mutators.
  RegionCount loan;
  RegionCount allocation_supplement;
  /// Lets young and old copies exceed their budgets while their generation has room. Under
  /// `--free-set partitions` the budgets only size the partitions, even without a collection set,
  /// and this lets any copy take an empty region from mutators.
  bool overflow = false;
  /// With partitions, a shorter tail is given up when a copy does not fit it.
  Bytes shortest_kept_tail;
  /// Whether objects of tenuring age are promoted as they are copied.
  bool promotes_objects = true;
  /// Whether the cycle adds to the age of what survives it.
  bool ages_survivors = true;
  /// Whether regions grow older even if a copy fails. The JVM leaves such a cycle unfinished.
  bool ages_despite_failure = true;
  /// Whether the old regions that a global cycle leaves are then offered as mixed candidates.
  bool leaves_candidates = false;
  /// Live bytes that are due for promotion but were left for a later cycle.
  Bytes promotion_potential;
  bool limited_by_budget = false;
  std::string reason;
};

struct LabRequest {
  Account account = Account::Young;
  /// The answer to this thread's last request in this cycle; zero for its first.
  Words previous;
  Bytes unclaimed;
  /// Threads that have asked this account for memory in this cycle, this one included.
  std::size_t copiers = 1;
};

struct TenuringSnapshot {
  /// Empty at the first census.
  Census previous;
  Census current;
  Age previous_threshold = kNeverTenure;
};

/// Taken after every cycle, and once at the start with all capacity in young.
struct SizingSnapshot {
  HeapSnapshot heap;
  OldBacklog old;
  /// What young could give up without the trigger firing, if the trigger can tell.
  std::optional<Bytes> runway;
};

struct SizingPlan {
  /// At most the heap; zero without generations. Young has the rest, but neither gets less than it
  /// uses.
  RegionCount old_capacity;
  /// Young space that mutators must leave for the next evacuation. Rounded up to regions.
  /// At most the heap.
  Bytes evacuation_reserve;
  /// With this many regions in use, old takes no more promotions. Failures are explained by it,
  /// and copies that overflow a partition cannot take old beyond it.
  RegionCount old_limit = kMostRegions;
  /// If not, mutators keep their partition until the next final mark.
  bool reserves_at_once = true;
};

struct CompactionSnapshot {
  HeapSnapshot heap;
  /// What the survivors will fill, and what those that are old already would fill alone.
  RegionCount survivors;
  RegionCount old_survivors;
  /// What the waiting allocations need in young.
  RegionCount wanted;
  /// All the survivors, and those that are old or have reached the tenuring threshold.
  Bytes live;
  Bytes tenured;
};

struct PacingSnapshot {
  /// Mark (the remembered set included), Evacuate or UpdateRefs; absent between cycles.
  std::optional<Phase> phase;
  /// Old while old marking has the workers.
  CycleKind kind = CycleKind::Young;
  /// At the start of the phase.
  HeapSnapshot heap;
  /// Bytes of objects to mark, copy or update. For marking, what the last one of its kind found;
  /// zero if there was none.
  Bytes work_expected;
  Bytes work_done;
  /// Bytes of objects that update-refs will visit; zero until a collection set is chosen.
  Bytes update_work;
  /// With its garbage.
  Bytes collection_set_used;
  /// The mean of what was marked, old included, from each of the last five markings of young or of
  /// the whole heap until the next; zero at the first.
  Bytes usual_marking;
  /// The part of what mutators have allocated in this phase that the trigger has been shown.
  Bytes polled;
  /// In old marking's first turn: what the cycle before it left of its last allowance.
  std::optional<Bytes> inherited;
};

struct FailureSnapshot {
  FailedRequest request = FailedRequest::Allocation;
  /// Degenerated cycles since the last concurrent or full one.
  unsigned degenerated_in_a_row = 0;
};

/// How far the heap goes for an allocation that waits.
struct RescueRules {
  /// A full cycle follows a degenerated one that ran from its start and left the request unmet.
  bool compacts_at_once = true;
  /// A full cycle moves humongous objects to make a gap for another.
  bool moves_humongous = true;
  /// After a full cycle, the request may take the reserve for copies.
  bool lends_reserve = true;
};

/// Only a failed copy can be answered with Continue.
enum class Recovery { Continue, Degenerate, Full };

}  // namespace evaclab
