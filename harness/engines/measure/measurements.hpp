#pragma once

#include <optional>

#include "harness/engines/measure/request_log.hpp"
#include "harness/engines/measure/series.hpp"
#include "harness/engines/measure/tally.hpp"
#include "harness/engines/measure/utilisation.hpp"
#include "harness/model/listener.hpp"
#include "harness/model/run_result.hpp"

namespace evaclab {

/// Everything that a result says about a run, gathered in bounded memory.
struct Measurements final : RunListener {
  /// The state of the run at one end of the measured window.
  struct Reading {
    Instant time;
    HeapCounters counters;
    std::optional<Bytes> native_memory;
  };

  void on_start(Instant start) override { latest.time = start; }
  void on_huge_pages(double share) override { huge_pages = share; }
  void on_load(Instant start, Bytes live_after_set_up) override;
  void on_window(Instant start) override;
  void on_window_end(Instant end) override;
  void on_sample(const Sample& sample) override;
  void on_phase(const PhaseEvent& event) override;
  void on_delay(const DelayEvent& event) override;
  void on_cycle(const CycleRecord& record) override;

  double seconds_at(Instant time) const { return to_seconds(since_start(time)); }
  Duration window_length() const;
  Named<std::uint64_t> work_in_window() const;
  /// Once the window has ended, or if it never began.
  void describe(RunResult& result, const RequestLog::Totals& requests,
                const std::vector<std::string>& operations);
  Metrics metrics(const RequestLog::Totals& requests);

  std::optional<double> huge_pages;
  std::optional<Instant> load_start;
  std::optional<Reading> window_start;
  std::optional<Reading> window_end;
  Reading latest;

  Tally measured;
  /// Set-up and warm-up.
  Tally unmeasured;
  Histogram latency;
  std::uint64_t requests_due = 0;
  Utilisation utilisation;
  std::optional<Bytes> live;
  std::optional<Bytes> largest_free_run;
  Series live_series;
  Series native_series;
  Series pause_series;
};

/// Adds the rates and latencies to a window's length, allocation and GC CPU. `latency` has the
/// missed requests too.
void add_request_metrics(const RequestLog::Totals& requests, const Histogram& latency,
                         Metrics& all);
/// Each operation's latency, and the curve of all.
void describe_latency(const RequestLog::Totals& requests, const Histogram& latency,
                      const std::vector<std::string>& operations, RunResult& result);

}  // namespace evaclab
