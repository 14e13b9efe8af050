#pragma once

#include "harness/model/json/run_mapping.hpp"
#include "harness/model/log_findings.hpp"

namespace evaclab {

EVACLAB_FIELDS(JvmSetup, collector, generational, version, cpus, max_heap, region_size,
               parallel_workers, concurrent_workers)
EVACLAB_FIELDS(LogExtent, files, lines, unknown_lines, restarts, gaps, timed, first_uptime)
EVACLAB_FIELDS(PhaseTotal, count, total, max)
EVACLAB_FIELDS(OccupancyTotal, peak, least_after, mean_after)
EVACLAB_FIELDS(AgeRow, age, bytes, mortality)
EVACLAB_FIELDS(BudgetTotal, cycles, budget, immediate_garbage, garbage, live, promoted_in_place)
EVACLAB_FIELDS(Pathology, name, evidence, advice)
EVACLAB_FIELDS(Lack, what, setting)
EVACLAB_FIELDS(LoggedFailure, cause, request, size, point, free)
EVACLAB_FIELDS(LoggedUse, time, used)
EVACLAB_FIELDS(LoggedPause, time, seconds, phase, cycle, measured)
EVACLAB_FIELDS(LoggedCyclePoint, id, time, measured, kind, old, live, allocation_rate, pacing,
               budget, evacuated, promoted, threshold, census)
EVACLAB_FIELDS(LoggedFailurePoint, cycle, time, measured, ending, seconds, trigger, cause, request,
               size, point)
EVACLAB_FIELDS(LogTimeline, seconds, window_start, heap, pauses, rescue_pauses, stalls, cycles,
               failure_count, failures, thinned)
EVACLAB_FIELDS(LogFindings, jvm, extent, triggers, phases, occupancy, live_basis, ages, budgets,
               pathologies, lacks, timeline)

/// Has the keys of our own cycle records wherever it means the same.
Json logged_cycle_json(const LoggedCycle& cycle);

}  // namespace evaclab
