#pragma once

#include <string>

#include "harness/config/choices.hpp"
#include "mutators/workload.hpp"

// No output may replace an input. Each of these throws `UsageError` if one would.

namespace evaclab {

/// `what` completes "would overwrite".
void protect_input(const std::string& path, const std::string& what, const Choices& choices);
/// The program, the plugins and every file that a parameter names.
void protect_inputs_of_run(const Choices& choices, const Settings& settings,
                           const WorkloadType& workload);
/// The plan and the runs in an experiment's folder.
void protect_kept_results(const Choices& choices);
/// A GC log that evaclab did not write may be somebody's only evidence.
void protect_foreign_gc_log(const Choices& choices);

}  // namespace evaclab
