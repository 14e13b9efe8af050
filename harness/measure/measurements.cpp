#include "harness/measure/measurements.hpp"

#include <fmt/core.h>

namespace evaclab {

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
  return window_end ? window_end->time - window_start->time : Duration();
}

std::vector<std::pair<double, double>> Measurements::utilisation_curve() {
  std::vector<std::pair<double, double>> curve;
  const auto shares = utilisation.shares();
  for (std::size_t i = 0; i < shares.size() && Utilisation::kWindows[i] <= window_length(); ++i) {
    curve.emplace_back(to_seconds(Utilisation::kWindows[i]), shares[i]);
  }
  return curve;
}

Metrics Measurements::metrics(const RequestLog::Totals& requests) {
  const Reading last = window_end.value_or(latest);
  const Reading first = window_start.value_or(last);
  const double seconds = to_seconds(window_length());
  const auto ops = static_cast<double>(requests.finished);
  const double allocated =
      last.counters.allocated.minus_or_zero(first.counters.allocated).as_double();
  const double gc_cpu = to_seconds(last.counters.gc_cpu - first.counters.gc_cpu);

  Metrics all = {{"run.seconds", seconds}, {"ops.count", ops}};
  if (window_start) {
    all.merge(measured.metrics());
    all.insert(
        {{"ops.missed", requests.missed}, {"bytes.allocated", allocated}, {"gc.cpu", gc_cpu}});
  }
  if (seconds > 0) {
    all["ops.per-second"] = ops / seconds;
    all["bytes.allocated-per-second"] = allocated / seconds;
  }
  if (ops > 0) all["gc.cpu-per-op"] = gc_cpu / ops;
  if (latency.count() > 0) {
    for (const double percent : {50.0, 95.0, 99.0, 99.9, 99.99, 99.999}) {
      all[fmt::format("latency.p{}", percent)] = to_seconds(latency.percentile(percent));
    }
    all["latency.max"] = to_seconds(latency.max());
  }
  for (const auto& [window, share] : utilisation_curve()) {
    if (window == 0.01) all["mmu.10ms"] = share;
    if (window == 0.1) all["mmu.100ms"] = share;
  }
  if (live) all["bytes.live"] = live->as_double();
  if (largest_free_run) all["bytes.largest-free-run"] = largest_free_run->as_double();
  if (last.native_memory) all["memory.native"] = last.native_memory->as_double();
  return all;
}

}  // namespace evaclab
