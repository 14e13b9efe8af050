#pragma once

#include "harness/engines/gc_log/log_clock.hpp"
#include "harness/engines/gc_log/parser.hpp"

namespace evaclab::jvm_log {

/// Takes a log's lines in order, notices restarts and gaps, and gives each to the right parser.
class LogReader {
 public:
  /// It keeps `jvm` and `extent` of the findings up to date as it goes.
  LogReader(LogFindings& findings, LogSink& sink);

  /// Throws `UsageError` if the file holds something other than a JVM's log.
  void read_file(const std::string& path);
  /// Returns the time of the last GC line. Throws `UsageError` if there was none.
  Instant finish();

 private:
  /// False for an unknown line.
  bool read(const Line& line);
  void read_safepoint(Text text);
  void keep_time(const Line& line);
  void follow_numbers(CycleId cycle);
  void choose_parser(const Line& line);
  void restart();
  void replace_parser();

  JvmSetup& setup_;
  LogExtent& extent_;
  LogSink& sink_;
  LineSplitter splitter_;
  LogClock clock_;
  std::unique_ptr<Parser> parser_;
  bool found_gc_ = false;
  bool found_jvm_lines_ = false;
  bool decorated_ = false;

  /// Of the present JVM.
  struct Life {
    Instant start;
    bool start_is_logged = false;
    std::optional<JvmCollector> collector;
    bool is_evaclab = false;
    std::optional<CycleId> highest_cycle;
    bool in_gc_safepoint = false;
  } life_;
};

}  // namespace evaclab::jvm_log
