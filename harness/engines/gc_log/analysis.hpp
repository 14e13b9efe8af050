#pragma once

#include "harness/engines/gc_log/causes.hpp"
#include "harness/engines/gc_log/lacks.hpp"
#include "harness/engines/gc_log/live_size.hpp"
#include "harness/engines/gc_log/log_timeline.hpp"
#include "harness/engines/gc_log/log_window.hpp"
#include "harness/engines/gc_log/pathologies.hpp"
#include "harness/engines/measure/utilisation.hpp"

namespace evaclab::jvm_log {

/// Takes what the parsers find to the tallies and the listeners, and makes the result.
class Analysis final : public LogSink {
 public:
  Analysis(const LogWindow& window, bool with_timeline, const RunListeners& listeners);

  LogFindings& findings() { return findings_; }
  /// `end` is the time of the last line.
  RunResult result(Instant end);

  void on_step(LoggedStep step) override;
  void on_cycle(LoggedCycle& cycle) override;
  void on_stretch(const Stretch& stretch) override;
  void on_failed_allocation(Instant time) override;
  void on_stall(Text thread, Instant end, Duration length) override;
  void on_safepoint(Instant time, Duration to_reach) override;
  void on_old_reserve(Bytes total, Bytes longest) override {
    watch_.add_old_reserve(total, longest);
  }
  void expect_window_marks(Instant time) override;
  void on_window_mark(Instant time, bool opens) override;

 private:
  /// Spans that cannot overlap, though their rounded stamps may.
  struct Track {
    void place(Instant& start, Instant& end);

    Instant free_from;
  };
  struct Thread {
    MutatorId id{};
    Track stalls;
  };

  /// Tells the listeners if this time is past an edge of the window. Null after the window.
  LogTally* tally_at(Instant time);
  void announce(Stage stage, Instant window_end);
  bool shows_all_lost_time() const;

  const RunListeners& listeners_;
  std::optional<Duration> lifetime_;
  Window window_;
  /// Absent until the log has proved to be one, so that no output is begun for another file.
  std::optional<Stage> announced_;
  LogFindings findings_;

  Track pause_track_;
  /// For the others and for old.
  std::array<Track, 2> phase_tracks_;
  EnumMap<CycleKind, Track> cycle_tracks_;
  std::map<std::string, Thread, std::less<>> threads_;

  LogTally before_;
  LogTally measured_;
  Utilisation utilisation_;
  LiveSize live_;
  CauseTally causes_;
  CauseKind last_cause_ = CauseKind::Unknown;
  PathologyWatch watch_;
  Coverage coverage_;
  std::optional<LogTimelineRecorder> timeline_;
};

}  // namespace evaclab::jvm_log
