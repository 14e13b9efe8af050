#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/support/java_arguments.hpp"
#include "heap/base/units.hpp"

namespace evaclab::java {

/// The arguments of `java`, cut at the place where a flag overrides all the others.
struct LauncherLine {
  /// Throws `UsageError` if they name no program.
  static LauncherLine of(const Arguments& arguments);

  /// The main class, module, or the path of the jar or source file.
  std::string program_name() const;

  /// An @argfile among them stays as it is, unless it also names the program.
  Arguments options;
  /// From the main class, source file, -jar or -m on.
  Arguments program;
};

/// The VM's flags among some options, with those of the files that they name, in order.
std::vector<JvmFlag> flags_among(const Arguments& options);

/// The variables from which a JVM takes flags. Only the last one's override the command line.
inline const Arguments kFlagVariables = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"};
std::vector<JvmFlag> flags_in_variable(const std::string& name);

/// The one that counts, or null.
const JvmFlag* last_flag(const std::vector<JvmFlag>& flags, std::string_view name);

/// The value of a flag such as -Xmx. Absent for no flag, and for what the JVM will refuse.
std::optional<Bytes> size_in(const JvmFlag* flag);

/// The flags that size a heap which has no -Xmx.
inline constexpr std::string_view kMemoryFlags = "MaxRAM MaxRAMPercentage MinRAMPercentage";
/// HotSpot's rule for such a heap. Throws `UsageError` for a value that it would refuse.
Bytes heap_from_memory(const std::vector<JvmFlag>& flags);

}  // namespace evaclab::java
