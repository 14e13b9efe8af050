#pragma once

#include <vector>

#include "harness/experiments/calibrate/cost_fit.hpp"
#include "harness/experiments/calibrate/probes.hpp"
#include "harness/model/run_result.hpp"

namespace evaclab {

/// Sets the times of a probe's real run beside the work of its simulation with `table`. The two
/// need not have had as many cycles, since like is compared with like, a cycle at a time.
std::vector<Timing> timings_of(const Probe& probe, const RunResult& real,
                               const RunResult& simulated, const CostTable& table);

}  // namespace evaclab
