#include "harness/engines/measure/measurements.hpp"

#include "harness/engines/measure/curves.hpp"

namespace evaclab {

void add_request_metrics(const RequestLog::Totals& requests, const Histogram& latency,
                         Metrics& all) {
  using namespace metric;
  const auto ops = static_cast<double>(requests.finished);
  all.set(kOpsCount, ops);
  if (const double seconds = all[kRunSeconds].value(); seconds > 0) {
    all.set(kThroughput, ops / seconds);
    all.set(kAllocationRate, all[kAllocated].value() / seconds);
  }
  if (ops > 0 && all[kGcCpu]) all.set(kGcCpuPerOp, *all[kGcCpu] / ops);
  all.set_percentiles(Sampled::Requests, latency);
  if (latency.count() > 0) all.set(kLatencyMax, latency.max());
}

void describe_latency(const RequestLog::Totals& requests, const Histogram& latency,
                      const std::vector<std::string>& operations, RunResult& result) {
  for (std::size_t i = 0; i < operations.size(); ++i) {
    const Histogram& times = requests.operations[i];
    if (times.count() == 0) continue;
    result.operations.add(operations[i], {times.count(), times.percentile(50), times.percentile(99),
                                          times.percentile(99.9), times.max()});
  }
  result.latency_percentiles = percentile_curve(latency);
}

void Measurements::on_load(Instant start, Bytes live_after_set_up) {
  load_start = start;
  live = live_after_set_up;
}

// The driver takes a sample at each end of the window.
void Measurements::on_window(Instant /*start*/) { window_start = latest; }
void Measurements::on_window_end(Instant /*end*/) { window_end = latest; }

void Measurements::on_sample(const Sample& sample) {
  latest = {sample.time, sample.counters, sample.native_memory};
  latency.add(sample.latency);
  requests_due += sample.requests;
  if (measuring() && sample.native_memory) {
    native_series.add(seconds_at(sample.time), sample.native_memory->as_double());
  }
}

void Measurements::on_phase(const PhaseEvent& event) {
  if (!is_pause(event.phase) || window_end) return;
  (measuring() ? measured : unmeasured).add_pause(event);
  if (!measuring()) return;
  utilisation.add_pause(std::clamp(window_start->time, event.start, event.end), event.end);
  pause_series.add(seconds_at(event.start), to_seconds(event.end - event.start));
}

void Measurements::on_delay(const DelayEvent& event) {
  if (window_end) return;
  (measuring() ? measured : unmeasured).add_delay(event);
  if (!measuring()) return;
  utilisation.add_delay(event.mutator, std::clamp(window_start->time, event.start, event.end),
                        event.end);
}

void Measurements::on_cycle(const CycleRecord& record) {
  if (window_end) return;
  (measuring() ? measured : unmeasured).add_cycle(record);
  if (!record.abandoned)
    largest_free_run = record.after.region_size * record.after.largest_free_run;
  // A mark that began during set-up saw only part of what was measured at its end.
  if (!record.live || (load_start && record.start < *load_start)) return;
  live = record.live;
  if (measuring()) live_series.add(seconds_at(record.end), live->as_double());
}

Duration Measurements::window_length() const {
  return window_start && window_end ? window_end->time - window_start->time : Duration();
}

Named<std::uint64_t> Measurements::work_in_window() const {
  if (!window_start) return {};
  const WorkCounts last = window_end.value_or(latest).counters.work;
  Named<std::uint64_t> work;
  for (const Cost kind : all_of<Cost>())
    work.add(std::string(name_of(kind)), last[kind] - window_start->counters.work[kind]);
  return work;
}

Metrics Measurements::metrics(const RequestLog::Totals& requests) {
  using namespace metric;
  const Reading last = window_end.value_or(latest);
  const Reading first = window_start.value_or(last);
  const double seconds = to_seconds(window_length());
  const Bytes allocated = last.counters.allocated.minus_or_zero(first.counters.allocated);
  const Duration gc_cpu = last.counters.gc_cpu - first.counters.gc_cpu;

  Metrics all;
  if (window_start) {
    all = measured.metrics();
    all.set(kOpsMissed, requests.missed);
    all.set(kAllocated, allocated);
    all.set(kGcCpu, gc_cpu);
  }
  all.set(kRunSeconds, seconds);
  add_request_metrics(requests, latency, all);
  set_utilisation(all, utilisation_curve(utilisation, window_length()));
  all.set(kLive, live);
  all.set(kLargestFreeRun, largest_free_run);
  all.set(kNativeMemory, last.native_memory);
  return all;
}

void Measurements::describe(RunResult& result, const RequestLog::Totals& requests,
                            const std::vector<std::string>& operations) {
  result.metrics = metrics(requests);
  result.before_window = unmeasured.metrics();
  result.machine->huge_pages = huge_pages;
  const Instant window = window_start.value_or(latest).time;
  const Instant load = load_start.value_or(window);
  result.stages = {since_start(load), window - load, window_length()};
  if (window_start) {
    result.window_start = since_start(window);
    result.collected = measured.has_cycles();
  }
  describe_latency(requests, latency, operations, result);
  result.rare_paths = as_map(latest.counters.rare_paths);
  result.pause_percentiles = percentile_curve(measured.pauses());
  result.mmu = utilisation_curve(utilisation, window_length());
  result.series = {{Watched::Live, live_series.points()},
                   {Watched::Native, native_series.points()},
                   {Watched::Pause, pause_series.points()}};
}

}  // namespace evaclab
