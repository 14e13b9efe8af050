#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "harness/model/logged.hpp"
#include "harness/statistics/histogram.hpp"
#include "heap/api/heap.hpp"

namespace evaclab {

struct RunResult;

inline constexpr Duration kSamplePeriod = std::chrono::milliseconds(40);

/// Totals since the heap was made.
struct HeapCounters {
  Bytes allocated;
  Duration gc_cpu{};
  RarePathCounts rare_paths;
  WorkCounts work;
};

/// Taken every `kSamplePeriod` from the start of set-up, and at both ends of the measured window.
struct Sample {
  Instant time;
  HeapStatus heap;
  /// Empty unless a listener wants them.
  std::span<const RegionSample> regions;
  /// Requests of the measured window since the last sample; the last one adds those missed.
  /// All of these together are the histogram behind the `latency` metrics.
  const Histogram& latency;
  /// Absent in simulated runs and under sanitizers.
  std::optional<Bytes> native_memory;
  HeapCounters counters;
  /// How many those requests were. A scaled run has this, but no latency.
  std::uint64_t requests = 0;
};

/// Hears a whole run, one call at a time, from several threads. It learns nothing from another
/// listener, so their order does not matter. A listener that throws `UsageError` hears nothing
/// more; the run goes on, reports the error and exits 2.
class RunListener : public EventSink {
 public:
  /// Before the heap exists.
  void start(Instant origin) {
    origin_ = origin;
    on_start(origin);
  }
  /// Set-up and warm-up are over.
  void open_window(Instant start) {
    measuring_ = true;
    on_window(start);
  }
  /// What is heard after this, while threads wind down, is outside the window.
  void close_window(Instant end) {
    measuring_ = false;
    on_window_end(end);
  }

  /// Asked before each sample.
  virtual bool wants_regions() const { return false; }
  /// The share of the heap that got huge pages. Not in a simulation.
  virtual void on_huge_pages(double /*share*/) {}
  /// Threads that a workload starts itself are not announced.
  virtual void on_mutator(MutatorId /*id*/, std::string_view /*name*/) {}
  /// Set-up is over, and left `live` reachable.
  virtual void on_load(Instant /*start*/, Bytes /*live*/) {}
  virtual void on_sample(const Sample& /*sample*/) {}
  /// A run that is read from a GC log has these in place of phases, cycles and samples. A cycle is
  /// heard late, so each says for itself whether it is measured.
  virtual void on_logged_step(const LoggedStep& /*step*/) {}
  virtual void on_logged_cycle(const LoggedCycle& /*cycle*/) {}
  /// A Java twin tells the latency of its whole window at once, after it has ended.
  virtual void on_twin_latency(const Histogram& /*latency*/) {}
  /// The last call, whatever the outcome.
  virtual void on_result(const RunResult& /*result*/) {}

  /// How results give a point in time.
  Duration since_start(Instant time) const { return time - origin_; }
  /// Whether a pause, delay or cycle that is heard now belongs to the measured window.
  bool measuring() const { return measuring_; }

 private:
  virtual void on_start(Instant /*origin*/) {}
  virtual void on_window(Instant /*start*/) {}
  virtual void on_window_end(Instant /*end*/) {}

  Instant origin_;
  bool measuring_ = false;
};

using RunListeners = std::vector<std::unique_ptr<RunListener>>;

}  // namespace evaclab
