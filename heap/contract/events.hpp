#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "heap/base/costs.hpp"
#include "heap/base/enums.hpp"
#include "heap/base/units.hpp"
#include "heap/contract/phase.hpp"
#include "heap/contract/snapshots.hpp"

namespace evaclab {

/// Counts from zero in the order that cycles start.
enum class CycleId : std::uint64_t {};
/// Counts from zero in the order that mutators attach.
enum class MutatorId : std::uint32_t {};

/// What the collector is doing, for threads other than the controller.
struct Occupation {
  /// Absent between cycles.
  std::optional<Phase> phase;
  CycleKind kind = CycleKind::Young;
  /// Also while old marking waits for a young cycle.
  bool old_marking = false;
};

enum class FailedRequest { Allocation, HumongousAllocation, YoungCopy, OldCopy };
constexpr auto names_of(FailedRequest /*tag*/) {
  return enum_names("allocation", "humongous-allocation", "young-copy", "old-copy");
}

enum class FailureCause {
  LateTrigger,
  ReserveSpent,
  ReserveStranded,
  OldFull,
  NoContiguousSpace,
  ObjectTooLarge,
  Injected,
};
constexpr auto names_of(FailureCause /*tag*/) {
  return enum_names("late-trigger", "reserve-spent", "reserve-stranded", "old-full",
                    "no-contiguous-space", "object-too-large", "injected");
}

struct Failure {
  FailedRequest request = FailedRequest::Allocation;
  Bytes size;
  FailureCause cause = FailureCause::LateTrigger;
  DegenerationPoint point = DegenerationPoint::OutsideCycle;
};

struct Trigger {
  /// Young, Old or Global. Old starts with a young cycle that finds its roots.
  CycleKind kind = CycleKind::Young;
  /// A fixed name, such as "allocation-rate".
  std::string rule;
  /// The figures that made the rule fire.
  std::string reason;
};

/// One evacuation budget: reserved + borrowed = unclaimed + held + copied + wasted.
struct Balance {
  Bytes reserved;
  /// Lent by old, or taken from mutator space by overflow.
  Bytes borrowed;
  Bytes unclaimed;
  /// In LABs that are still open. Zero in a cycle's record.
  Bytes held;
  Bytes copied;
  /// `stranded` and the tails of regions in which the next copy did not fit.
  Bytes wasted;
  /// The unused parts of retired LABs.
  Bytes stranded;
  /// The most that one thread took from the budget.
  Bytes largest_share;
  /// Copies that found no room. A refused promotion is then tried in young.
  std::uint64_t failed_objects = 0;
  Bytes failed_bytes;
};

struct CycleRecord {
  /// Live bytes that entered old, by any route.
  Bytes promoted() const { return budgets[Account::Promotion].copied + promoted_in_place; }
  Bytes evacuated() const {
    return budgets[Account::Young].copied + budgets[Account::Promotion].copied +
           budgets[Account::Old].copied;
  }
  bool failed_a_copy() const {
    return budgets[Account::Young].failed_objects + budgets[Account::Old].failed_objects > 0;
  }

  CycleId id{};
  CycleKind kind = CycleKind::Young;
  Trigger trigger;
  /// Finished in a pause. A full cycle is not also degenerated.
  bool degenerated = false;
  /// An old marking that a global or full cycle replaced, or a cycle that gave way to a full one.
  /// It does not count as a cycle, but whatever it had copied does.
  bool abandoned = false;
  /// Set for every degenerated or full cycle, and for one that went on after a failed copy.
  std::optional<Failure> failure;

  Instant start;
  Instant end;
  /// Wall time. Work that a degenerated pause finished is under `Phase::Degenerated` alone.
  EnumMap<Phase, Duration> phase_times;
  /// CPU time of workers, controller and assists, under the phase whose work it was.
  EnumMap<Phase, Duration> phase_cpu;
  /// What the simulator charged any thread for during those phases.
  WorkCounts work;
  HeapSnapshot before;
  /// Before the generations are resized for the next cycle.
  HeapSnapshot after;

  std::uint64_t marked_objects = 0;
  EnumMap<Generation, Bytes> marked;
  /// The young part of that. Unlike `census`, it is the same whatever the census point.
  Census marked_by_age;
  /// Young and old together; known only after a complete old, global or full mark.
  std::optional<Bytes> live;
  /// Old's part of that, with all that entered old during the marking.
  Bytes old_live;
  /// Regions without a live object, freed with no copying.
  Bytes immediate_garbage;

  /// Why the plan is what it is.
  std::string plan;
  /// A budget kept a region that was worth collecting out of the collection set.
  bool limited_by_budget = false;
  EnumMap<Generation, RegionCount> collected_regions;
  EnumMap<Generation, Bytes> collected_live;
  /// Collection-set regions that stayed because an object in them could not be copied.
  RegionCount kept_regions;
  EnumMap<Account, Balance> budgets;
  /// Lent by old to young, for copies and as allocation supplement.
  Bytes loan;

  /// Absent where nothing can be promoted by age.
  std::optional<Age> tenuring_threshold;
  std::optional<Census> census;
  /// By relabelling regions, or by a full compaction.
  Bytes promoted_in_place;
  Bytes garbage_promoted_in_place;
};

/// A pause, or one uninterrupted stretch of a concurrent phase.
struct PhaseEvent {
  CycleId cycle{};
  /// A mixed cycle is young until its final mark.
  CycleKind kind = CycleKind::Young;
  Phase phase = Phase::Reset;
  /// A pause runs from the request to stop until the release.
  Instant start;
  Instant end;
  Duration time_to_safepoint{};
  /// Set for a degenerated pause.
  std::optional<DegenerationPoint> point;
  HeapSnapshot before;
  HeapSnapshot after;
};

enum class DelayKind { Stall, Sleep, Assist };
constexpr auto names_of(DelayKind /*tag*/) { return enum_names("stall", "sleep", "assist"); }

/// Time that one mutator lost while allocating. Each stall is one failed allocation.
/// Delays overlap the pauses that happen meanwhile.
struct DelayEvent {
  MutatorId mutator{};
  DelayKind kind = DelayKind::Stall;
  Instant start;
  Instant end;
};

struct WorkerEvent {
  unsigned worker = 0;
  Phase phase = Phase::Reset;
  Instant start;
  Instant end;
};

/// Hears what the collector does. Delays come from the mutator concerned; everything else comes
/// from the controller, after the fact and outside pauses. A sink must not call into the heap.
class EventSink {
 public:
  virtual ~EventSink() = default;

  virtual void on_trigger(CycleId /*cycle*/, Instant /*time*/, const Trigger& /*trigger*/) {}
  virtual void on_phase(const PhaseEvent& /*event*/) {}
  virtual void on_worker(const WorkerEvent& /*event*/) {}
  virtual void on_delay(const DelayEvent& /*event*/) {}
  virtual void on_cycle(const CycleRecord& /*record*/) {}
  /// The collector found a broken invariant and cannot go on. The process aborts if this returns.
  virtual void on_corruption(std::string_view /*what*/) {}
  /// A policy threw or broke its contract, and the heap, though sound, cannot go on. Comes from the
  /// thread that asked it, perhaps in a pause. `PolicyFault` is thrown there if this returns.
  virtual void on_policy_fault(std::string_view /*what*/) {}
};

}  // namespace evaclab
