#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/model/listener.hpp"
#include "harness/model/run_result.hpp"

namespace evaclab {

/// Counts from the JVM's start, or from the first line of a log that lacks the start.
struct LogWindow {
  std::optional<Duration> warmup;
  /// Absent for the rest of the log.
  std::optional<Duration> duration;
  /// How long the JVM is known to have lived. A JVM logs nothing between cycles, so without this
  /// the log ends at its last GC line.
  std::optional<Duration> lifetime;
};

/// False for a folder or a saved result. It takes nothing from a pipe.
bool may_be_gc_log(const std::string& path);

/// Reads the files of one GC log, in any order; "-" is stdin. The listeners hear all but
/// `on_result`, which is for the caller once it has added the command and the limits.
/// Throws `UsageError` for what is no GC log, and for a window that the log does not reach.
RunResult result_from_gc_log(const std::vector<std::string>& paths, const LogWindow& window,
                             const RunListeners& listeners = {}, bool with_timeline = false);

}  // namespace evaclab
