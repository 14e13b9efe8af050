#pragma once

#include "harness/engines/gc_log/parser.hpp"
#include "harness/model/metrics.hpp"

namespace evaclab::jvm_log {

/// The figures of some stretch of a log. One that nothing in it gave is absent.
class LogTally {
 public:
  void add_step(const LoggedStep& step);
  void add_cycle(const LoggedCycle& cycle);
  /// `share` of the stretch lies within this tally's time.
  void add_stretch(const Stretch& stretch, double share);
  void add_failed_allocation() { ++failed_allocations_; }
  void add_stall(Duration length);
  void add_safepoint(Duration to_reach) {
    longest_safepoint_ = std::max(longest_safepoint_, {to_reach});
  }

  /// What a whole log shows by not mentioning it.
  struct Shown {
    bool pauses = true;
    bool mixed_cycles = true;
    bool failed_allocations = false;
    bool stalls = false;
    bool time = false;
  };
  Metrics metrics(const Shown& shown) const;
  /// Sets the triggers, phases, occupancy, ages and budgets.
  void describe(LogFindings& findings) const;

  const Histogram& pauses() const { return pauses_; }
  std::uint64_t cycles() const;
  std::uint64_t cycles_by(Text trigger) const;

 private:
  struct CohortSum {
    double bytes = 0;
    /// Of the censuses that also gave the cohort's earlier size.
    double before = 0;
    double survived = 0;
  };

  void add_plan(const LoggedPlan& plan);
  void add_census(const LoggedCensus& census);
  void add_occupancy(const HeapChange& change);
  std::optional<double> allocated() const;

  Histogram pauses_;
  EnumMap<LoggedPhase, PhaseTotal> phases_;
  std::optional<Duration> longest_safepoint_;
  std::uint64_t failed_allocations_ = 0;
  Duration stalled_{};
  std::optional<Duration> longest_stall_;
  std::optional<Duration> paced_;
  std::optional<Duration> cpu_;

  EnumMap<CycleKind, std::uint64_t> cycles_;
  std::uint64_t degenerated_ = 0;
  std::map<std::string, std::uint64_t, std::less<>> triggers_;
  std::optional<std::uint64_t> budget_limited_;
  std::optional<std::uint64_t> failed_copies_;
  std::optional<std::uint64_t> failed_promotions_;

  std::optional<double> allocated_;
  /// The stretches whose allocation is known, and the others.
  double seen_seconds_ = 0;
  double hidden_seconds_ = 0;
  std::optional<Bytes> evacuated_;
  std::optional<Bytes> promoted_;
  std::optional<BudgetTotal> budgets_;

  Bytes peak_;
  std::optional<Bytes> least_after_;
  double sum_after_ = 0;
  std::uint64_t afters_ = 0;
  Age threshold_sum_;
  std::uint64_t thresholds_ = 0;
  std::array<CohortSum, kNeverTenure.count()> cohorts_;
  std::uint64_t censuses_ = 0;
};

}  // namespace evaclab::jvm_log
