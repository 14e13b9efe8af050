#pragma once

#include <memory>

#include "harness/engines/gc_log/line.hpp"
#include "harness/model/log_findings.hpp"

namespace evaclab::jvm_log {

/// What mutators allocated between two readings of the heap.
struct Stretch {
  Instant start;
  Instant end;
  /// Absent where copies or a gap hide it. Logs truncate sizes, so it may be a little below zero.
  std::optional<double> bytes;
};

/// Hears what the parsers find.
class LogSink {
 public:
  virtual ~LogSink() = default;

  virtual void on_step(LoggedStep step) = 0;
  /// It may complete the record.
  virtual void on_cycle(LoggedCycle& cycle) = 0;
  virtual void on_stretch(const Stretch& stretch) = 0;
  virtual void on_failed_allocation(Instant time) = 0;
  virtual void on_stall(Text thread, Instant end, Duration length) = 0;
  virtual void on_safepoint(Instant time, Duration to_reach) = 0;
  /// Shenandoah's reserve for copies into old, and the longest piece of it.
  virtual void on_old_reserve(Bytes total, Bytes longest) = 0;
  /// Our own logs say that they will mark their measured window, and then do.
  virtual void expect_window_marks(Instant time) = 0;
  virtual void on_window_mark(Instant time, bool opens) = 0;
};

/// Reads the lines of one collector, from one JVM.
class Parser {
 public:
  Parser(JvmSetup& setup, LogSink& sink) : setup_(setup), sink_(sink) {}
  virtual ~Parser() = default;

  /// False for a line that means nothing to it.
  virtual bool read(const Line& line, Instant now) = 0;
  /// The log ends, or lacks what came next.
  virtual void finish() = 0;
  /// The JVM started at this time, with an empty heap.
  void start_empty(Instant time) { reading_ = {time, Bytes()}; }

 protected:
  struct Reading {
    Instant time;
    Bytes used;
  };

  /// Reports a step that has just ended, and adds it to its cycle.
  void add_step(LoggedCycle& cycle, const Line& line, LoggedPhase phase, const TimedText& text,
                Instant now);
  /// Reports the allocation since the last reading: the rise in use, plus what was `freed`
  /// meanwhile, which is absent if unknown.
  void add_reading(Reading reading, std::optional<double> freed);
  /// Reports a cycle, with the allocation since the one before it.
  void conclude(LoggedCycle& cycle);

  JvmSetup& setup() { return setup_; }
  LogSink& sink() { return sink_; }
  const std::optional<Reading>& last_reading() const { return reading_; }
  double allocated_so_far() const { return allocated_so_far_; }

 private:
  JvmSetup& setup_;
  LogSink& sink_;
  std::optional<Reading> reading_;
  std::optional<double> allocated_ = 0;
  double allocated_so_far_ = 0;
};

inline double freed_by(const HeapChange& change) {
  return change.before.as_double() - change.after.as_double();
}

/// Whether any step has been added to it.
inline bool has_begun(const LoggedCycle& cycle) { return cycle.end != Instant::min(); }

/// "- age   2: prev 674912 bytes, curr 629216 bytes" or "- age   2: 629216 bytes, 9 total"
void read_cohort(Text text, LoggedCycle& cycle);

std::unique_ptr<Parser> shenandoah_parser(JvmSetup& setup, LogSink& sink);
std::unique_ptr<Parser> zgc_parser(JvmSetup& setup, LogSink& sink);
/// G1, Parallel and Serial, which copy in pauses and log them alike.
std::unique_ptr<Parser> pausing_parser(JvmSetup& setup, LogSink& sink);
/// What `--gc-log` writes.
std::unique_ptr<Parser> evaclab_parser(JvmSetup& setup, LogSink& sink);

}  // namespace evaclab::jvm_log
