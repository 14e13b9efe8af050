#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "heap/contract/events.hpp"

// What a GC log tells of a phase or a cycle. Whatever it does not tell is absent.

namespace evaclab {

/// The phases of all collectors. Those of our own collector have the same names here.
enum class LoggedPhase {
  Reset,
  RememberedSet,
  Mark,
  References,
  Roots,
  ClassUnloading,
  Rebuild,
  Select,
  Scrub,
  Promote,
  Evacuate,
  UpdateRefs,
  Cleanup,
  // The rest are pauses.
  InitMark,
  FinalMark,
  FinalRoots,
  InitUpdateRefs,
  FinalUpdateRefs,
  Young,
  Mixed,
  Remark,
  FinalCleanup,
  MarkStart,
  MarkEnd,
  RelocateStart,
  OtherPause,
  Degenerated,
  Full,
};
constexpr auto names_of(LoggedPhase /*tag*/) {
  return enum_names("reset", "remembered-set", "mark", "references", "roots", "class-unloading",
                    "rebuild", "select", "scrub", "promote", "evacuate", "update-refs", "cleanup",
                    "init-mark", "final-mark", "final-roots", "init-update-refs",
                    "final-update-refs", "young", "mixed", "remark", "final-cleanup", "mark-start",
                    "mark-end", "relocate-start", "other", "degenerated", "full");
}

constexpr bool is_pause(LoggedPhase phase) { return phase >= LoggedPhase::InitMark; }

/// The causes of our own failures, and those that only a JVM has.
enum class CauseKind {
  LateTrigger,
  ReserveSpent,
  ReserveStranded,
  OldFull,
  NoContiguousSpace,
  ObjectTooLarge,
  Injected,
  HeapFull,
  Requested,
  Metaspace,
  Unknown,
};
constexpr auto names_of(CauseKind /*tag*/) {
  return enum_names("late-trigger", "reserve-spent", "reserve-stranded", "old-full",
                    "no-contiguous-space", "object-too-large", "injected", "heap-full", "requested",
                    "metaspace", "unknown");
}

constexpr CauseKind kind_of_cause(FailureCause cause) {
  return enum_named<CauseKind>(name_of(cause)).value();
}
static_assert(std::ranges::all_of(all_of<FailureCause>(), [](FailureCause cause) {
  return enum_named<CauseKind>(name_of(cause)).has_value();
}));

struct HeapChange {
  Bytes before;
  Bytes after;
  std::optional<Bytes> committed;
};

/// A pause, or one stretch of a concurrent phase.
struct LoggedStep {
  CycleId cycle{};
  LoggedPhase phase{};
  /// Part of an old marking, which may run beside young cycles.
  bool old = false;
  /// As the log gives it. The two times rest on its stamps, which are coarser.
  Duration length{};
  Instant start;
  Instant end;
  std::optional<HeapChange> heap;
  bool measured = false;
};

/// Why a cycle degenerated, was full, or failed a copy.
struct LoggedFailure {
  CauseKind cause = CauseKind::Unknown;
  std::optional<FailedRequest> request;
  std::optional<Bytes> size;
  std::optional<DegenerationPoint> point;
  /// What mutators could still allocate.
  std::optional<Bytes> free;
};

/// What Shenandoah chose to collect.
struct LoggedPlan {
  /// The most live data that the young collection set could hold.
  std::optional<Bytes> budget;
  Bytes immediate_garbage;
  /// In the collection set.
  Bytes garbage;
  /// All that this cycle's marking found, collected or not.
  std::optional<Bytes> garbage_found;
  /// Live bytes to copy. The share of promotion covers whole aged regions only.
  EnumMap<Account, std::optional<Bytes>> live;
  std::optional<RegionCount> promoted_in_place;
};

struct LoggedCohort {
  Bytes bytes;
  /// The same objects one census earlier.
  std::optional<Bytes> before;
};

/// By age. Age 0 shows only as what age 1 was before.
using LoggedCensus = std::array<LoggedCohort, kNeverTenure.count()>;

using CensusBytes = std::array<std::optional<Bytes>, kNeverTenure.count()>;

inline CensusBytes bytes_by_age(const LoggedCensus& census) {
  CensusBytes bytes;
  for (std::size_t age = 1; age < census.size(); ++age) bytes[age] = census[age].bytes;
  return bytes;
}

struct LoggedCycle {
  /// The JVM's own number, which starts again when the JVM does.
  CycleId id{};
  std::uint64_t restarts = 0;
  CycleKind kind = CycleKind::Global;
  /// A fixed name such as "allocation-rate", and the log's own words. Empty if not logged.
  std::string trigger;
  std::string reason;
  bool degenerated = false;
  /// It gave way to a full or global cycle, or the log ends within it.
  bool abandoned = false;
  std::optional<LoggedFailure> failure;
  std::optional<bool> failed_copy;
  std::optional<bool> failed_promotion;

  bool measured = false;
  /// A log without time stamps has its phases laid end to end.
  bool timed = false;
  Instant start;
  /// The least time there is, until it has had a step.
  Instant end = Instant::min();
  EnumMap<LoggedPhase, std::optional<Duration>> phases;
  std::optional<Duration> longest_pause;
  std::optional<Duration> cpu;
  /// Summed over threads.
  std::optional<Duration> pacing;
  unsigned paced_threads = 0;

  /// From before it first freed memory until after it last did.
  std::optional<HeapChange> heap;
  EnumMap<Generation, std::optional<Bytes>> used_after;
  /// Since the cycle before it ended.
  std::optional<Bytes> allocated;
  /// From a marking of the whole heap.
  std::optional<Bytes> live;
  /// What it could not show to be garbage, as far as the log tells that from newer objects.
  std::optional<Bytes> retained;
  /// What an old marking of Shenandoah found in the regions that are worth collecting. The rest is
  /// logged only with the next one's bootstrap cycle, which has it as `unseen_garbage`.
  std::optional<Bytes> old_garbage;
  std::optional<Bytes> unseen_garbage;

  std::optional<LoggedPlan> plan;
  std::optional<bool> limited_by_budget;
  std::optional<Bytes> evacuated;
  std::optional<Bytes> promoted;
  std::optional<Age> tenuring_threshold;
  std::optional<LoggedCensus> census;
};

}  // namespace evaclab
