#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/config/choices.hpp"
#include "harness/config/jvm/launcher_line.hpp"
#include "mutators/workload.hpp"

// What choices mean when a real JVM makes the run.

namespace evaclab {

bool runs_on_jvm(const Choices& choices);

/// Takes the words that follow `--`. Throws `UsageError` unless they are a java command.
void adopt_java_command(const Arguments& words, Choices& choices);

/// Whether evaclab itself serves the option, where the others are for the JVM.
bool needs_no_flag(const Option& option);

/// The flags that can stand for this value of an option. Which one does depends on the JVM's
/// version and collector.
std::vector<JvmFlag> flags_for(const Option& option, const std::string& text);

/// Why the option has no effect on a JVM; empty if it has.
std::string idleness_on_jvm(const Option& option, const Choices& choices);
std::string idleness_of_parameter_on_jvm(const std::string& name);

/// Leaves out a scenario's choices that a pasted flag overrides, or that are about a workload when
/// the user's program runs instead.
Choices without_overridden_choices(Choices choices);

/// What was chosen, apart from what a JVM has no use for, with the heap that flags give it. Throws
/// `UsageError` for a value that has no flag, and for a metric that the run will lack.
Settings settings_on_jvm(const Choices& choices);

/// The heap that the pasted flags or the program's own give it, if they do.
std::optional<Bytes> heap_in_flags(const Settings& settings);

/// Stands in for the workload when the user's program runs, and bears the program's name.
const WorkloadType& program_as_workload(const Settings& settings);

/// Throws `UsageError` for a workload that has none.
void require_twin(const std::string& workload);

}  // namespace evaclab
