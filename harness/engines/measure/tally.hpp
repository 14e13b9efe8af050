#pragma once

#include "harness/engines/measure/failure_tally.hpp"
#include "harness/engines/measure/futile_cycles.hpp"
#include "harness/model/metrics.hpp"
#include "harness/statistics/histogram.hpp"
#include "heap/contract/events.hpp"

namespace evaclab {

/// A failure is also on the record of a cycle that it made the collector abandon, and on that of
/// the full cycle to which its degenerated one was upgraded.
inline bool has_own_failure(const CycleRecord& cycle) {
  return cycle.failure && !cycle.abandoned && cycle.trigger.rule != "upgrade";
}

/// The metrics that come from the collector's events, over some stretch of a run.
class Tally {
 public:
  void add_pause(const PhaseEvent& pause);
  void add_delay(const DelayEvent& delay);
  void add_cycle(const CycleRecord& cycle);

  Metrics metrics() const;
  const Histogram& pauses() const { return pauses_; }
  /// Each failure counts once, however many cycles it took to recover.
  const EnumMap<FailureCause, std::uint64_t>& causes() const { return causes_; }
  const FailureTally& failures() const { return failures_; }
  const FutileMixedCycles& futile_cycles() const { return futile_; }
  bool has_cycles() const;

 private:
  Histogram pauses_;
  Duration paused_{};
  Duration longest_safepoint_{};

  std::uint64_t stalls_ = 0;
  Duration stalled_{};
  Duration longest_stall_{};
  Duration paced_{};

  EnumMap<CycleKind, std::uint64_t> cycles_;
  std::uint64_t degenerated_ = 0;
  std::uint64_t budget_limited_ = 0;
  std::uint64_t failed_evacuations_ = 0;
  std::uint64_t failed_promotions_ = 0;
  EnumMap<FailureCause, std::uint64_t> causes_;
  FailureTally failures_;
  FutileMixedCycles futile_;

  Bytes evacuated_;
  Bytes promoted_;
  Bytes wasted_;
  Bytes stranded_;
  Bytes loaned_;
  Age threshold_sum_;
  std::uint64_t thresholds_ = 0;
  std::uint64_t marked_objects_ = 0;
  Duration marking_cpu_{};
};

}  // namespace evaclab
