#pragma once

// Written by tests/benchmarks/cost_fit/fit.py.

#include "heap/base/probe_points.hpp"
#include "heap/platform/simulated/ticks.hpp"

namespace evaclab::platform {

/// Simulated results compare only within one version.
inline constexpr unsigned kCostTableVersion = 1;

inline constexpr EnumMap<Cost, Ticks> kCostTable = {{
    Ticks(430),    // allocation
    Ticks(229),    // word-allocated
    Ticks(15079),  // load
    Ticks(608),    // store
    Ticks(50376),  // slow-path
    Ticks(6022),   // object-marked
    Ticks(1077),   // slot-scanned
    Ticks(25281),  // object-copied
    Ticks(920),    // word-copied
    Ticks(8352),   // object-walked
    Ticks(1518),   // slot-updated
    Ticks(18813),  // region-visited
    Ticks(208),    // word-cleared
    Ticks(1000),   // compute
}};

}  // namespace evaclab::platform
