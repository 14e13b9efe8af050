#pragma once

#include <array>

namespace evaclab {

struct TabledMetric {
  const char* name;
  /// How the verdict speaks of it.
  const char* title;
  bool even_if_zero = true;
};

/// What a comparison shows beside its primary metric. The JSON has all the others too.
inline constexpr auto kTabledMetrics = std::to_array<TabledMetric>({
    {"pause.p50", "median pause"},
    {"pause.p99", "p99 pause"},
    {"pause.max", "longest pause"},
    {"pause.total", "time in pauses"},
    {"stall.total", "time in stalls", false},
    {"pacing.total", "time in pacing", false},
    {"cycles.young", "young cycles", false},
    {"cycles.old", "old cycles", false},
    {"cycles.mixed", "mixed cycles", false},
    {"cycles.global", "global cycles", false},
    {"cycles.degenerated", "degenerated cycles"},
    {"cycles.full", "full cycles"},
    {"cycles.budget-limited", "collection sets cut short by the budget", false},
    {"failures.allocation", "allocation failures"},
    {"failures.evacuation", "evacuation failures"},
    {"failures.promotion", "promotion failures", false},
    {"bytes.evacuated", "bytes copied", false},
    {"bytes.promoted", "bytes promoted"},
    {"latency.p50", "median latency"},
    {"latency.p99", "p99 latency"},
    {"latency.p99.9", "p99.9 latency"},
    {"latency.max", "worst latency"},
    {"ops.per-second", "throughput"},
    {"gc.cpu", "GC CPU"},
});

}  // namespace evaclab
