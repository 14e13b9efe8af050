#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/config/jvm/launcher_line.hpp"

namespace evaclab::java {

/// What a JVM says of itself, given the flags that choose and set its collector.
struct JvmFacts {
  struct Flag {
    /// "on" or "off" for a switch.
    std::string value;
    /// The switch that must come before it, if any.
    std::string unlocked_by;
  };

  /// Empty for a flag that it lacks.
  std::string value_of(const std::string& name) const;
  /// "Shenandoah", "G1", "Z", "Parallel", "Serial" or "Epsilon".
  std::string collector() const;

  /// The first line of `java -version`.
  std::string version;
  std::map<std::string, Flag> flags;
};

/// The executable that a path, a JDK's folder or a name on the PATH stands for. Throws
/// `UsageError`.
std::string find_java(const std::string& name);

/// Starts the JVM with those of the flags that bear on its collector, none of which touches a file
/// or runs the program's code. Throws `UsageError` with the JVM's words if it refuses them.
const JvmFacts& probe(const std::string& java, const std::vector<JvmFlag>& flags);

/// Such as -XX:+UseG1GC.
bool chooses_collector(const JvmFlag& flag);

}  // namespace evaclab::java
