#pragma once

#include <memory>
#include <string>

#include "harness/model/listener.hpp"

namespace evaclab {

/// What a log must know of its run beforehand.
struct LogContext {
  Mode mode = Mode::Generational;
  bool simulated = false;
  /// Reproduces the run.
  std::string command;
};

/// The JDK's unified logging, as GCViewer reads it.
std::unique_ptr<RunListener> gc_log(const std::string& path, const LogContext& context);
/// Chrome's trace events, for Perfetto.
std::unique_ptr<RunListener> trace_log(const std::string& path, const LogContext& context);
/// An HdrHistogram interval log of the measured window's request latency and pauses.
std::unique_ptr<RunListener> histogram_log(const std::string& path, const LogContext& context);
/// Region samples for shenandoah-visualizer.
std::unique_ptr<RunListener> region_log(const std::string& path);
/// Keeps one line on stderr up to date, which must be a terminal, and erases it at the end.
std::unique_ptr<RunListener> status_line();

constexpr double to_milliseconds(Duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

}  // namespace evaclab
