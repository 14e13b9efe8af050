#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <deque>
#include <numeric>
#include <span>

#include "heap/contract/events.hpp"

// Figures that several policies read off snapshots and cycle records.

namespace evaclab {

/// Work on less than this is timed mostly as overhead.
inline constexpr Bytes kMeasurable = 64_KiB;

inline RegionCount total_regions(const HeapSnapshot& heap) {
  return heap.young.capacity + heap.old.capacity;
}

/// Whichever generation may take them.
inline RegionCount empty_regions(const HeapSnapshot& heap) {
  return total_regions(heap).minus_or_zero(heap.young.regions + heap.old.regions);
}

/// Safe to divide by, and otherwise as good as the same.
constexpr Bytes never_zero(Bytes bytes) { return bytes + Bytes(1); }
constexpr double never_zero(double bytes) { return bytes + 1; }

/// What freeing a region gains. Its unused tail counts, because only empty regions are reused.
inline Bytes reclaimable(const RegionSnapshot& region, RegionSize size) {
  return size.bytes().minus_or_zero(region.live);
}

inline Bytes live_in(std::span<const RegionSnapshot> regions) {
  Bytes live;
  for (const RegionSnapshot& region : regions) live += region.live;
  return live;
}

/// Whether all its objects are due for promotion.
inline bool is_aged(const RegionSnapshot& region, Age threshold) {
  return threshold < kNeverTenure && region.age >= threshold;
}

/// The budget that pays for evacuating it.
inline Account account_of(const RegionSnapshot& region, Age threshold) {
  if (region.generation == Generation::Old) return Account::Old;
  return is_aged(region, threshold) ? Account::Promotion : Account::Young;
}

inline Bytes young_capacity(const HeapSnapshot& heap) {
  return heap.region_size * heap.young.capacity;
}

inline double to_milliseconds(double seconds) { return seconds * 1000; }
inline double to_mebibytes(Bytes bytes) { return bytes / 1_MiB; }

/// All but the copying: what a cycle costs however little it frees.
inline Duration tracing_cpu(const CycleRecord& cycle) {
  return std::reduce(cycle.phase_cpu.values.begin(), cycle.phase_cpu.values.end()) -
         cycle.phase_cpu[Phase::Evacuate];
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
/// While there are too few samples for that, all weigh the same.
class DecayedAverage {
 public:
  /// Shenandoah's, which follows a change within a few samples.
  static constexpr double kUsualWeight = 0.5;

  DecayedAverage() = default;
  explicit DecayedAverage(double weight) : weight_(weight) {}
  /// As in HotSpot, where the first sample stands for all before it.
  static DecayedAverage seeded_by_first(double weight) {
    DecayedAverage average(weight);
    average.evens_out_ = false;
    return average;
  }

  void add(double sample) {
    const double equal = 1.0 / static_cast<double>(++samples_);
    const double weight = evens_out_ || samples_ == 1 ? std::max(weight_, equal) : weight_;
    const double error = sample - mean_;
    mean_ += weight * error;
    variance_ = (1 - weight) * (variance_ + weight * error * error);
  }

  bool empty() const { return samples_ == 0; }
  double mean() const { return mean_; }
  double deviation() const { return std::sqrt(variance_); }
  double upper_bound(double deviations) const { return mean() + deviations * deviation(); }

 private:
  double weight_ = kUsualWeight;
  bool evens_out_ = true;
  std::uint64_t samples_ = 0;
  double mean_ = 0;
  double variance_ = 0;
};

/// The latest few samples of something.
class SampleWindow {
 public:
  explicit SampleWindow(std::size_t size) : size_(size) {}

  void add(double sample) {
    if (samples_.size() == size_) samples_.pop_front();
    samples_.push_back(sample);
  }
  double mean() const {
    return std::accumulate(samples_.begin(), samples_.end(), 0.0) /
           static_cast<double>(std::max<std::size_t>(samples_.size(), 1));
  }
  /// How many deviations `value` lies above the mean; zero if the samples do not vary.
  double z_score(double value) const {
    if (samples_.empty()) return 0;
    const double middle = mean();
    double squares = 0;
    for (const double sample : samples_) squares += (sample - middle) * (sample - middle);
    const double deviation = std::sqrt(squares / static_cast<double>(samples_.size()));
    return deviation > 0 ? (value - middle) / deviation : 0;
  }

 private:
  std::size_t size_;
  std::deque<double> samples_;
};

}  // namespace evaclab
