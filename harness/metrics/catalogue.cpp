#include "harness/metrics/catalogue.hpp"

#include <algorithm>

#include "harness/text/errors.hpp"
#include "harness/text/values.hpp"

namespace evaclab {

const std::vector<Metric>& metric_catalogue() {
  using enum Unit;
  using enum Better;
  static const std::vector<Metric> catalogue = {
      {"run.seconds", Seconds, Lower, "Length of the measured window."},
      {"ops.count", Count, Higher, "Requests finished."},
      {"ops.per-second", PerSecond, Higher, "Requests finished a second."},
      {"ops.missed", Count, Lower, "Requests that were due but not finished at the end."},
      {"latency.p50", Seconds, Lower,
       "Median time from a request's scheduled start to its end, less the timer's wake-up. Missed "
       "requests count."},
      {"latency.p95", Seconds, Lower, "The 95th percentile of that time."},
      {"latency.p99", Seconds, Lower, "Its 99th percentile."},
      {"latency.p99.9", Seconds, Lower, "Its 99.9th percentile."},
      {"latency.p99.99", Seconds, Lower, "Its 99.99th percentile."},
      {"latency.p99.999", Seconds, Lower, "Its 99.999th percentile."},
      {"latency.max", Seconds, Lower, "The slowest request."},
      {"pause.count", Count, Lower, "Times that all mutators were stopped."},
      {"pause.total", Seconds, Lower,
       "All pauses, each from the request to stop until the release."},
      {"pause.p50", Seconds, Lower, "The median pause."},
      {"pause.p99", Seconds, Lower, "The 99th percentile of pauses."},
      {"pause.p99.9", Seconds, Lower, "Their 99.9th percentile."},
      {"pause.max", Seconds, Lower, "The longest pause.", false, "pause.count"},
      {"safepoint.max", Seconds, Lower, "The longest wait for mutators to stop; part of a pause.",
       false, "pause.count"},
      {"stall.total", Seconds, Lower, "Time that mutators waited for memory, summed over them."},
      {"stall.max", Seconds, Lower, "The longest such wait.", false, "failures.allocation"},
      {"pacing.total", Seconds, Lower, "Time that mutators slept or assisted, summed over them."},
      {"mmu.10ms", Share, Higher,
       "The worst share of 10 ms that pauses, stalls and pacing left to any mutator."},
      {"mmu.100ms", Share, Higher, "The same for 100 ms."},
      {"cycles.young", Count, Lower, "Cycles that collected young alone."},
      {"cycles.old", Count, Lower, "Completed markings of old."},
      {"cycles.mixed", Count, Lower, "Young cycles that also evacuated old regions."},
      {"cycles.global", Count, Lower, "Cycles that marked the whole heap."},
      {"cycles.degenerated", Count, Lower,
       "Cycles finished in a pause; each also counts under its kind."},
      {"cycles.full", Count, Lower, "Full compactions."},
      {"cycles.budget-limited", Count, Neither,
       "Cycles in which a budget kept a region out of the collection set."},
      {"failures.allocation", Count, Lower, "Mutator requests that found no memory and stalled."},
      {"failures.evacuation", Count, Lower, "Cycles with a failed copy."},
      {"failures.promotion", Count, Lower, "Cycles with a refused promotion."},
      {"bytes.allocated", Size, Neither, "Size of the objects that mutators made."},
      {"bytes.allocated-per-second", BytesPerSecond, Neither, "The allocation rate."},
      {"bytes.live", Size, Neither,
       "Marked by the latest complete old or global mark, else reachable after set-up."},
      {"bytes.evacuated", Size, Lower, "Copied by evacuation, promotions included."},
      {"bytes.promoted", Size, Lower, "Live data that entered old, by copying or in place."},
      {"bytes.lab-waste", Size, Lower,
       "Evacuation budget that no copy used: the tails of LABs and regions."},
      {"bytes.stranded", Size, Lower, "The part of that waste which was left in LABs."},
      {"bytes.loaned", Size, Neither, "Lent by old to young, summed over cycles."},
      {"bytes.largest-free-run", Size, Higher,
       "The longest run of adjacent empty regions after the latest cycle."},
      {"tenuring.mean", Cycles, Neither, "The tenuring threshold, averaged over cycles."},
      {"gc.cpu", Seconds, Lower, "CPU time of the workers, the controller and assists."},
      {"gc.cpu-per-op", Seconds, Lower, "That time for each request finished."},
      {"mark.objects-per-second", PerSecond, Higher,
       "Objects marked for each CPU second of marking, full compactions aside."},
      {"memory.peak-rss", Size, Lower, "The most memory that the process ever had resident.", true},
      {"memory.native", Size, Lower, "Allocated outside the managed heap at the end.", true},
  };
  return catalogue;
}

const Metric& metric_named(std::string_view name) {
  return item_named(metric_catalogue(), "metric", name);
}

std::optional<double> value_to_judge(const Metrics& metrics, std::string_view name) {
  if (const auto found = metrics.find(name); found != metrics.end()) return found->second;
  const auto events = metrics.find(metric_named(name).maximum_of);
  return events != metrics.end() && events->second == 0 ? std::optional(0.0) : std::nullopt;
}

std::string format_value(Unit unit, double value) {
  switch (unit) {
    case Unit::Seconds:
      return format_seconds(value);
    case Unit::Size:
      return format_bytes(value);
    case Unit::BytesPerSecond:
      return format_bytes(value) + "/s";
    case Unit::PerSecond:
      return format_number(value) + "/s";
    case Unit::Share:
      // A share that falls short of the whole must not read as all of it.
      return format_number(value < 1 ? std::min(100 * value, 99.9) : 100 * value) + "%";
    default:
      return format_number(value);
  }
}

}  // namespace evaclab
