#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "heap/contract/events.hpp"

// What the page of a run draws, in a size that no run can exceed. Times count from the run's start.

namespace evaclab {

struct OccupancyPoint {
  Duration time{};
  Bytes young;
  Bytes old;
  Bytes young_capacity;
};

struct LatencyPoint {
  Duration time{};
  std::uint64_t count = 0;
  Duration p50{};
  Duration max{};
};

struct PausePoint {
  Duration time{};
  Duration seconds{};
  Phase phase{};
  CycleId cycle{};
  Duration safepoint{};
  bool measured = false;
};

struct DelayPoint {
  Duration time{};
  Duration seconds{};
  DelayKind kind{};
  MutatorId mutator{};
  bool measured = false;
};

struct BudgetUse {
  /// What was borrowed included.
  Bytes budget;
  Bytes borrowed;
  Bytes copied;
  Bytes wasted;
  Bytes stranded;
  std::uint64_t failed = 0;
};

struct CyclePoint {
  CycleId id{};
  Duration time{};
  bool measured = false;
  CycleKind kind{};
  Bytes promoted_in_place;
  /// Counts the cycles that were thinned out too.
  Bytes promoted_so_far;
  EnumMap<Account, BudgetUse> budgets;
  std::optional<Age> threshold;
  std::optional<std::array<Bytes, kNeverTenure.count()>> census;
};

enum class Ending { Concurrently, Degenerated, Full };
constexpr auto names_of(Ending /*tag*/) {
  return enum_names("concurrently", "degenerated", "full");
}

struct FailurePoint {
  CycleId cycle{};
  Duration time{};
  bool measured = false;
  Ending ending{};
  /// The pause that ended it.
  Duration seconds{};
  FailedRequest request{};
  Bytes bytes;
  DegenerationPoint point{};
  FailureCause cause{};
  std::string trigger;
};

struct RegionFrame {
  Duration time{};
  std::string phase;
  /// Three characters a region: a letter for its kind, then fill and age as hex digits.
  std::string regions;
};

struct Timeline {
  Duration seconds{};
  Bytes capacity;
  bool generational = false;
  std::optional<Duration> window_start;
  std::vector<OccupancyPoint> heap;
  std::vector<LatencyPoint> latency;
  std::vector<PausePoint> pauses;
  /// Degenerated and full ones, apart so that ordinary pauses cannot crowd them out.
  std::vector<PausePoint> rescue_pauses;
  EnumMap<DelayKind, std::vector<DelayPoint>> delays;
  /// Whether any of the series above has lost points.
  bool thinned = false;

  std::uint64_t cycle_count = 0;
  std::vector<CyclePoint> cycles;
  std::uint64_t failure_count = 0;
  std::vector<FailurePoint> failures;
  std::map<FailureCause, std::uint64_t> failure_causes;

  Bytes region_size;
  /// In a heap with too many regions to draw, frames have only one in this many.
  std::size_t region_stride = 1;
  std::vector<RegionFrame> frames;
};

/// Young bytes at each age; absent if the cycle took no census.
inline decltype(CyclePoint::census) census_bytes(const CycleRecord& record) {
  if (!record.census) return std::nullopt;
  decltype(CyclePoint::census)::value_type bytes;
  for (Age age; age <= kOldestAge; age += Age(1))
    bytes[age.count()] = to_bytes((*record.census)[age]);
  return bytes;
}

}  // namespace evaclab
