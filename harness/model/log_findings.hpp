#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/model/logged.hpp"
#include "harness/model/named.hpp"
#include "harness/model/timeline.hpp"

// What a result that was read from a GC log has beside its metrics. docs/gc-logs.md explains it.

namespace evaclab {

enum class JvmCollector { Shenandoah, G1, Zgc, Parallel, Serial, Cms, Epsilon };
constexpr auto names_of(JvmCollector /*tag*/) {
  return enum_names("Shenandoah", "G1", "ZGC", "Parallel", "Serial", "CMS", "Epsilon");
}

/// After a restart, the latest value that was logged.
struct JvmSetup {
  std::optional<JvmCollector> collector;
  std::optional<bool> generational;
  std::optional<std::string> version;
  std::optional<unsigned> cpus;
  std::optional<Bytes> max_heap;
  std::optional<Bytes> region_size;
  std::optional<unsigned> parallel_workers;
  std::optional<unsigned> concurrent_workers;
};

struct LogExtent {
  /// In the order that they were read.
  std::vector<std::string> files;
  std::uint64_t lines = 0;
  /// Neither understood, nor detail or other tags of the JVM's that a report has no use for.
  std::uint64_t unknown_lines = 0;
  std::uint64_t restarts = 0;
  /// Places where the cycles' numbers jump.
  std::uint64_t gaps = 0;
  bool timed = false;
  /// Where the result's times count from.
  std::optional<Duration> first_uptime;
};

struct PhaseTotal {
  std::uint64_t count = 0;
  Duration total{};
  Duration max{};
};

struct OccupancyTotal {
  Bytes peak;
  Bytes least_after;
  Bytes mean_after;
};

/// Averaged over the censuses.
struct AgeRow {
  Age age;
  Bytes bytes;
  /// The share of the cohort that died on its way to this age.
  std::optional<double> mortality;
};

/// Summed over the cycles whose plan was logged.
struct BudgetTotal {
  std::uint64_t cycles = 0;
  std::optional<Bytes> budget;
  Bytes immediate_garbage;
  Bytes garbage;
  std::map<Account, Bytes> live;
  std::optional<RegionCount> promoted_in_place;
};

/// What `bytes.live` rests on, from the surest.
enum class LiveBasis { Full, Marking, Occupancy };
constexpr auto names_of(LiveBasis /*tag*/) { return enum_names("full", "marking", "occupancy"); }

struct Pathology {
  std::string name;
  std::string evidence;
  std::string advice;
};

/// Something that the log does not tell, and the `-Xlog` setting that would.
struct Lack {
  std::string what;
  std::string setting;
};

struct LoggedUse {
  Duration time{};
  Bytes used;
};

struct LoggedPause {
  Duration time{};
  Duration seconds{};
  LoggedPhase phase{};
  CycleId cycle{};
  bool measured = false;
};

struct LoggedCyclePoint {
  CycleId id{};
  /// Its end.
  Duration time{};
  bool measured = false;
  CycleKind kind{};
  std::optional<Bytes> old;
  std::optional<Bytes> live;
  /// In bytes a second, since the cycle before it.
  std::optional<double> allocation_rate;
  std::optional<Duration> pacing;
  std::optional<Bytes> budget;
  std::optional<Bytes> evacuated;
  std::optional<Bytes> promoted;
  std::optional<Age> threshold;
  std::optional<CensusBytes> census;
};

struct LoggedFailurePoint : LoggedFailure {
  CycleId cycle{};
  Duration time{};
  bool measured = false;
  Ending ending{};
  /// Absent for a full cycle that was timed within a degenerated pause.
  std::optional<Duration> seconds;
  std::string trigger;
};

/// What the page of a log draws, in a size that no log can exceed.
struct LogTimeline {
  Duration seconds{};
  Duration window_start{};
  std::vector<LoggedUse> heap;
  std::vector<LoggedPause> pauses;
  std::vector<LoggedPause> rescue_pauses;
  std::vector<DelayPoint> stalls;
  std::vector<LoggedCyclePoint> cycles;
  std::uint64_t failure_count = 0;
  std::vector<LoggedFailurePoint> failures;
  bool thinned = false;
};

struct LogFindings {
  JvmSetup jvm;
  LogExtent extent;
  /// Cycles by trigger, the commonest first.
  Named<std::uint64_t> triggers;
  std::map<LoggedPhase, PhaseTotal> phases;
  std::optional<OccupancyTotal> occupancy;
  std::optional<LiveBasis> live_basis;
  std::vector<AgeRow> ages;
  std::optional<BudgetTotal> budgets;
  std::vector<Pathology> pathologies;
  std::vector<Lack> lacks;
  std::optional<LogTimeline> timeline;
};

}  // namespace evaclab
