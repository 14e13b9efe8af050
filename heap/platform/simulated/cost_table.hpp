#pragma once

// Written by tests/benchmarks/cost_fit/fit.py.

#include "heap/base/probe_points.hpp"
#include "heap/platform/simulated/ticks.hpp"

namespace evaclab::platform {

/// Simulated results compare only within one version.
inline constexpr unsigned kCostTableVersion = 0;

inline constexpr EnumMap<Cost, Ticks> kCostTable = {{
    Ticks(2000),   // allocation
    Ticks(400),    // word-allocated
    Ticks(2000),   // load
    Ticks(2000),   // store
    Ticks(50000),  // slow-path
    Ticks(8000),   // object-marked
    Ticks(1500),   // slot-scanned
    Ticks(20000),  // object-copied
    Ticks(600),    // word-copied
    Ticks(4000),   // object-walked
    Ticks(1500),   // slot-updated
    Ticks(20000),  // region-visited
    Ticks(200),    // word-cleared
    Ticks(1000),   // compute
}};

}  // namespace evaclab::platform
