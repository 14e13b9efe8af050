#pragma once

#include <cmath>
#include <numeric>
#include <optional>

#include "heap/contract/events.hpp"

// Figures that several policies read off snapshots and cycle records.

namespace evaclab {

/// Work on less than this is timed mostly as overhead.
inline constexpr Bytes kMeasurable = 64_KiB;
/// Marking old and then updating it, against marking alone.
inline constexpr double kOldWorkToMarking = 1.6;

inline RegionCount total_regions(const HeapSnapshot& heap) {
  return heap.young.capacity + heap.old.capacity;
}

/// Whichever generation may take them.
inline RegionCount empty_regions(const HeapSnapshot& heap) {
  return total_regions(heap).minus_or_zero(heap.young.regions + heap.old.regions);
}

inline double to_mebibytes(Bytes bytes) { return bytes / 1_MiB; }

inline Duration cpu_of(const CycleRecord& cycle) {
  return std::reduce(cycle.phase_cpu.values.begin(), cycle.phase_cpu.values.end());
}

inline bool ran_concurrently(const CycleRecord& cycle) {
  return cycle.kind != CycleKind::Full && !cycle.degenerated && !cycle.abandoned;
}

inline bool is_young_or_mixed(CycleKind kind) {
  return kind == CycleKind::Young || kind == CycleKind::Mixed;
}

/// Whether the cycle found out what is live in old.
inline bool marked_old(const CycleRecord& cycle) {
  return !is_young_or_mixed(cycle.kind) && !cycle.abandoned;
}

/// Garbage that a cycle saw in a generation and had no budget for, if it had too little.
inline Bytes garbage_left(const CycleRecord& cycle, Generation generation) {
  if (!cycle.limited_by_budget) return {};
  const Bytes live = cycle.marked[generation];
  if (generation == Generation::Young)
    return (cycle.after.young.used + cycle.promoted()).minus_or_zero(live);
  return cycle.after.old.used.minus_or_zero(live + cycle.promoted());
}

/// Mean and deviation in which the latest sample has a set weight against all before it.
class DecayedAverage {
 public:
  DecayedAverage() = default;
  explicit DecayedAverage(double weight) : weight_(weight) {}

  void add(double sample) {
    const double error = sample - mean_.value_or(sample);
    mean_ = mean_.value_or(sample) + weight_ * error;
    variance_ = (1 - weight_) * (variance_ + weight_ * error * error);
  }

  bool empty() const { return !mean_; }
  double mean() const { return mean_.value_or(0); }
  double deviation() const { return std::sqrt(variance_); }
  double upper_bound(double deviations) const { return mean() + deviations * deviation(); }

 private:
  double weight_ = 0.5;
  std::optional<double> mean_;
  double variance_ = 0;
};

}  // namespace evaclab
