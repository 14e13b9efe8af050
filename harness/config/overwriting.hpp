#pragma once

#include <string>

#include "harness/config/choices.hpp"
#include "mutators/workload.hpp"

// No output may replace an input. Each of these throws `UsageError` if one would.

namespace evaclab {

/// Begins the copy that `--gc-log` keeps of a JVM's log, so that a later run may replace it.
inline constexpr std::string_view kKeptLogHeading = "[0.000s][info][logging] Kept by evaclab\n";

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
