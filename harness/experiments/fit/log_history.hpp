#pragma once

#include <deque>
#include <string>
#include <vector>

#include "harness/engines/gc_log/gc_log.hpp"

namespace evaclab::fit {

/// The stretch of a log that a model is fitted to.
struct LogHistory {
  double seconds() const { return to_seconds(cycles.back().end - start); }
  bool is_shenandoah() const { return findings.jvm.collector == JvmCollector::Shenandoah; }

  /// In the order that they ended.
  std::deque<LoggedCycle> cycles;
  Instant start;
  /// It begins with the JVM, whose heap was then empty.
  bool from_start = false;
  /// The window has more, which would take too long to simulate or is of another life of the JVM.
  bool shortened = false;
  LogFindings findings;
  std::optional<Bytes> live;
};

/// Throws `UsageError`, also for a log that is too short or lacks what any model needs.
LogHistory read_history(const std::vector<std::string>& paths, const LogWindow& window);

}  // namespace evaclab::fit
