#pragma once

#include <optional>
#include <string>

#include "harness/engines/jvm/gc_cpu.hpp"
#include "harness/engines/jvm/java_command.hpp"
#include "harness/engines/jvm/scratch_file.hpp"
#include "harness/engines/jvm/transcript.hpp"
#include "harness/engines/jvm/twin_report.hpp"

namespace evaclab::java {

enum class StopReason { WindowOver, Interrupted, Hung };

/// What was seen of a JVM from outside.
struct Observation {
  /// The instant from which its log counts; absent if it logged nothing.
  std::optional<Clock::time_point> origin;
  /// Absent if it did not live to see the window open.
  std::optional<Clock::time_point> window_start;
  std::optional<Clock::time_point> window_end;
  /// In the window.
  std::optional<Duration> gc_cpu;
  std::optional<StopReason> stopped;
  Departure departure;
  Transcript transcript;
  TwinReport twin;
};

/// Runs the JVM to its end, with its GC log in `log`. What it prints goes on to stderr.
Observation watch_jvm(const Config& config, const JavaCommand& command, ScratchFile& log);

/// A line of that log with the JDK's usual decorators, which other tools expect.
std::string with_usual_decorators(const std::string& line);

}  // namespace evaclab::java
