#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/config/jvm/jvm_flag_table.hpp"
#include "harness/support/java_arguments.hpp"
#include "harness/support/values.hpp"

// Reads the table of flags in both directions. A setting is an option or a policy parameter.

namespace evaclab::jvm {

/// "JDK 25".
std::string jdk_name(Preset jdk);

/// Null if the table lacks it.
const Flag* find_flag(std::string_view name);

/// A word that sets none of the VM's flags is its own name.
JvmFlag flag_in(const std::string& typed);

/// The JVM takes hexadecimal, and k, m or g, in any whole number. Other text stays as it is.
std::string in_decimal(const std::string& typed);

/// Throws `UsageError` unless a JDK would take the flag as it is written.
void check_as_a_jdk_does(const Flag& row, const JvmFlag& flag);

/// The flag's value, as its setting wants it. Throws `UsageError`.
std::string value_for_setting(const Flag& row, const std::string& value);

/// As the JDK's policies declare it, or else our own. Null if no built-in policy does.
const Parameter* declared_parameter(std::string_view name);
bool own_policies_declare(std::string_view parameter);

/// Those that can stand for some value of the setting, in any version.
std::vector<const Flag*> flags_of(std::string_view setting);

/// Those that can stand for this value. Which one does depends on the JVM's version and collector.
std::vector<JvmFlag> flags_for(std::string_view setting, const Value& value);

/// The one that Shenandoah reads in this JDK and mode, if there is one.
std::optional<JvmFlag> flag_for(std::string_view setting, const Value& value, Preset jdk,
                                Mode mode);

/// The switch that must come before a flag of the table, such as "UnlockExperimentalVMOptions";
/// empty if none must.
std::string unlocking_switch(const JvmFlag& flag);

/// The options that the flag is about; none if it has no counterpart.
std::vector<std::string> options_of(const std::string& flag);

/// Empty if Shenandoah reads the flag, as far as is known. `value_of` gives other flags' values.
std::string why_shenandoah_ignores(const std::string& flag,
                                   const std::function<std::string(const char*)>& value_of);

}  // namespace evaclab::jvm
