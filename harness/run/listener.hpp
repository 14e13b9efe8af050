#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "harness/metrics/histogram.hpp"
#include "harness/text/json.hpp"
#include "heap/api/heap.hpp"

namespace evaclab {

class Config;

inline constexpr Duration kSamplePeriod = std::chrono::milliseconds(40);

/// Totals since the heap was made.
struct HeapCounters {
  Bytes allocated;
  Duration gc_cpu{};
  RarePathCounts rare_paths;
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
};

/// Hears a whole run, one call at a time, from several threads. A pause, delay or cycle belongs to
/// the measured window if it is heard between `on_window` and `on_window_end`. A listener that
/// throws `UsageError` hears nothing more; the run goes on, reports the error and exits 2.
class RunListener : public EventSink {
 public:
  /// Asked before each sample.
  virtual bool wants_regions() const { return false; }

  /// Before the heap exists. Times in results count from here.
  virtual void on_start(Instant /*origin*/) {}
  /// The share of the heap that got huge pages. Not in a simulation.
  virtual void on_huge_pages(double /*share*/) {}
  /// Threads that a workload starts itself are not announced.
  virtual void on_mutator(MutatorId /*id*/, std::string_view /*name*/) {}
  /// Set-up is over, and left `live` reachable.
  virtual void on_load(Instant /*start*/, Bytes /*live*/) {}
  /// Set-up and warm-up are over.
  virtual void on_window(Instant /*start*/) {}
  /// What is heard after this, while threads wind down, is outside the window.
  virtual void on_window_end(Instant /*end*/) {}
  virtual void on_sample(const Sample& /*sample*/) {}
  /// The last call, whatever the outcome. `result` lacks only `cycles`; keys added to it reach
  /// later listeners and `--json`.
  virtual void on_result(Json& /*result*/) {}
};

using RunListeners = std::vector<std::unique_ptr<RunListener>>;

/// Listeners for the logs and the page that `config` asks for.
RunListeners report_listeners(const Config& config);
/// The same for CSV and JUnit.
RunListeners table_listeners(const Config& config);

}  // namespace evaclab
