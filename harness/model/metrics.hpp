#pragma once

#include "harness/model/metric.hpp"
#include "heap/contract/snapshots.hpp"

// The catalogue. A declaration here gives a metric its place in results, `--limit`, `--metric`,
// CSV, pages and `list metrics`; all that is left is to set it where it is measured.

namespace evaclab::metric {

using enum Unit;
using enum Better;
using enum Tabled;
using enum TablePart;
using enum Sampled;

inline Metric declare(std::string_view name, Unit unit, Better better, std::string_view meaning,
                      const MetricTraits& traits = {}) {
  return Metric::declare(name, unit, better, meaning, traits);
}

inline Metric declare_percentile(std::string_view name, Percentile percentile,
                                 std::string_view meaning, MetricTraits traits = {}) {
  traits.percentile = percentile;
  traits.full_size_only = percentile.of == Requests;
  return declare(name, Seconds, Lower, meaning, traits);
}

inline const Metric kRunSeconds =
    declare("run.seconds", Seconds, Lower, "Length of the measured window.", {"wall time"});
inline const Metric kOpsCount = declare("ops.count", Count, Higher, "Requests finished.");
inline const Metric kThroughput =
    declare("ops.per-second", PerSecond, Higher, "Requests finished a second.",
            {"throughput", Always, Totals});
inline const Metric kOpsMissed =
    declare("ops.missed", Count, Lower, "Requests that were due but not finished at the end.");

inline const Metric kLatencyP50 =
    declare_percentile("latency.p50", {Requests, 50},
                       "Median time from a request's scheduled start to its end, less the timer's "
                       "wake-up. Missed requests count.",
                       {"median latency", Always, Latency});
inline const Metric kLatencyP95 =
    declare_percentile("latency.p95", {Requests, 95}, "The 95th percentile of that time.");
inline const Metric kLatencyP99 = declare_percentile(
    "latency.p99", {Requests, 99}, "Its 99th percentile.", {"p99 latency", Always, Latency});
inline const Metric kLatencyP999 =
    declare_percentile("latency.p99.9", {Requests, 99.9}, "Its 99.9th percentile.",
                       {"p99.9 latency", Always, Latency});
inline const Metric kLatencyP9999 =
    declare_percentile("latency.p99.99", {Requests, 99.99}, "Its 99.99th percentile.");
inline const Metric kLatencyP99999 =
    declare_percentile("latency.p99.999", {Requests, 99.999}, "Its 99.999th percentile.");
inline const Metric kLatencyMax =
    declare("latency.max", Seconds, Lower, "The slowest request.",
            {.title = "worst latency", .tabled = Always, .part = Latency, .full_size_only = true});

inline const Metric kPauseCount =
    declare("pause.count", Count, Lower, "Times that all mutators were stopped.");
inline const Metric kPauseTotal = declare(
    "pause.total", Seconds, Lower, "All pauses, each from the request to stop until the release.",
    {"time in pauses", Always});
inline const Metric kPauseP50 =
    declare_percentile("pause.p50", {Pauses, 50}, "The median pause.", {"median pause", Always});
inline const Metric kPauseP99 = declare_percentile(
    "pause.p99", {Pauses, 99}, "The 99th percentile of pauses.", {"p99 pause", Always});
inline const Metric kPauseP999 =
    declare_percentile("pause.p99.9", {Pauses, 99.9}, "Their 99.9th percentile.");
inline const Metric kPauseMax =
    declare("pause.max", Seconds, Lower, "The longest pause.",
            {.title = "longest pause", .tabled = Always, .longest_of = kPauseCount});
inline const Metric kSafepointMax = declare(
    "safepoint.max", Seconds, Lower, "The longest wait for mutators to stop; part of a pause.",
    {.longest_of = kPauseCount, .full_size_only = true});

inline const Metric kStallTotal = declare("stall.total", Seconds, Lower,
                                          "Time that mutators waited for memory, summed over them.",
                                          {"time in stalls", UnlessZero});
inline const Metric kStallMax =
    declare("stall.max", Seconds, Lower, "The longest such wait.", {.longest_of = kStallTotal});
inline const Metric kPacingTotal = declare(
    "pacing.total", Seconds, Lower, "Time that mutators slept or assisted, summed over them.",
    {"time in pacing", UnlessZero});
inline const Metric kMmu10ms =
    declare("mmu.10ms", Share, Higher,
            "The worst share of 10 ms that pauses, stalls and pacing left to any mutator.");
inline const Metric kMmu100ms = declare("mmu.100ms", Share, Higher, "The same for 100 ms.");

inline const Metric kYoungCycles =
    declare("cycles.young", Count, Lower, "Cycles that collected young alone.",
            {"young cycles", UnlessZero});
inline const Metric kOldCycles =
    declare("cycles.old", Count, Lower, "Completed markings of old.", {"old cycles", UnlessZero});
inline const Metric kMixedCycles =
    declare("cycles.mixed", Count, Lower, "Young cycles that also evacuated old regions.",
            {"mixed cycles", UnlessZero});
inline const Metric kGlobalCycles =
    declare("cycles.global", Count, Lower, "Cycles that marked the whole heap.",
            {"global cycles", UnlessZero});
inline const Metric kDegeneratedCycles = declare(
    "cycles.degenerated", Count, Lower,
    "Cycles finished in a pause; each also counts under its kind.", {"degenerated cycles", Always});
inline const Metric kFullCycles =
    declare("cycles.full", Count, Lower, "Full compactions.", {"full cycles", Always});
inline const Metric kBudgetLimitedCycles =
    declare("cycles.budget-limited", Count, Neither,
            "Cycles in which a budget kept a region out of the collection set.",
            {"collection sets cut short by the budget", UnlessZero});

inline const Metric kAllocationFailures =
    declare("failures.allocation", Count, Lower,
            "Mutator requests that found no memory and stalled.", {"allocation failures", Always});
inline const Metric kEvacuationFailures =
    declare("failures.evacuation", Count, Lower, "Cycles with a failed copy.",
            {"evacuation failures", Always});
inline const Metric kPromotionFailures =
    declare("failures.promotion", Count, Lower, "Cycles with a refused promotion.",
            {"promotion failures", UnlessZero});

inline const Metric kAllocated =
    declare("bytes.allocated", Size, Neither, "Size of the objects that mutators made.");
inline const Metric kAllocationRate =
    declare("bytes.allocated-per-second", BytesPerSecond, Neither, "The allocation rate.");
inline const Metric kLive =
    declare("bytes.live", Size, Neither,
            "Marked by the latest complete old or global mark, else reachable after set-up.");
inline const Metric kEvacuated =
    declare("bytes.evacuated", Size, Lower, "Copied by evacuation, promotions included.",
            {"bytes copied", UnlessZero});
inline const Metric kPromoted =
    declare("bytes.promoted", Size, Lower, "Live data that entered old, by copying or in place.",
            {"bytes promoted", Always});
inline const Metric kLabWaste =
    declare("bytes.lab-waste", Size, Lower,
            "Evacuation budget that no copy used: the tails of LABs and regions.",
            {.full_size_only = true});
inline const Metric kStranded =
    declare("bytes.stranded", Size, Lower, "The part of that waste which was left in LABs.",
            {.full_size_only = true});
inline const Metric kLoaned =
    declare("bytes.loaned", Size, Neither, "Lent by old to young, summed over cycles.");
inline const Metric kLargestFreeRun =
    declare("bytes.largest-free-run", Size, Higher,
            "The longest run of adjacent empty regions after the latest cycle.");
inline const Metric kTenuringMean =
    declare("tenuring.mean", Cycles, Neither, "The tenuring threshold, averaged over cycles.");

inline const Metric kGcCpu =
    declare("gc.cpu", Seconds, Lower, "CPU time of the workers, the controller and assists.",
            {.title = "GC CPU", .tabled = Always, .part = Totals, .needs_collection = true});
inline const Metric kGcCpuPerOp =
    declare("gc.cpu-per-op", Seconds, Lower, "That time for each request finished.",
            {.needs_collection = true});
inline const Metric kMarkingSpeed =
    declare("mark.objects-per-second", PerSecond, Higher,
            "Objects marked for each CPU second of marking, full compactions aside.");
inline const Metric kPeakRss =
    declare("memory.peak-rss", Size, Lower, "The most memory that the process ever had resident.",
            {.real_only = true});
inline const Metric kNativeMemory =
    declare("memory.native", Size, Lower, "Allocated outside the managed heap at the end.",
            {.real_only = true});

inline Metric cycles_of(CycleKind kind) {
  return EnumMap<CycleKind, Metric>{
      {kYoungCycles, kMixedCycles, kOldCycles, kGlobalCycles, kFullCycles}}[kind];
}

}  // namespace evaclab::metric
