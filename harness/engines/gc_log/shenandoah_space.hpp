#pragma once

#include "harness/engines/gc_log/parser.hpp"

namespace evaclab::jvm_log {

/// Follows the bytes in Shenandoah's heap. Its occupancy counts copies as if they were allocated,
/// and all that is allocated during a marking as if it were live; this takes both out.
class ShenandoahSpace {
 public:
  /// False unless the line tells of free or used space.
  bool read(Text text, LoggedCycle& cycle, LogSink& sink);

  /// `used` is the latest occupancy that was logged.
  void begin_marking(std::optional<Bytes> used);
  /// What was freed since the latest occupancy, less what was copied; absent if unknown.
  std::optional<double> freed_by_cleanup(LoggedCycle& cycle, const HeapChange& change);
  std::optional<double> freed_by_pause(const LoggedCycle* interrupted, const HeapChange& change);
  /// What mutators could allocate when that was last logged.
  std::optional<Bytes> free() const { return free_; }

  /// Fills in what follows from the cycle's plan and from the sizes of the generations.
  void complete(LoggedCycle& cycle, const JvmSetup& setup);
  void complete_old_marking(LoggedCycle& cycle);

 private:
  /// What mutators could allocate: at the first such line after the latest occupancy, and at the
  /// latest one.
  std::optional<Bytes> free_after_reading_;
  std::optional<Bytes> free_;
  std::optional<Bytes> used_at_mark_start_;
  std::optional<Bytes> expected_live_;

  /// After the latest cycle, less what has been reclaimed from it since.
  std::optional<Bytes> old_used_;
  Bytes old_garbage_chosen_;
  /// What the latest old marking freed at once, and what it left for mixed cycles.
  std::optional<Bytes> old_garbage_found_;
  /// The rest of old at that time.
  std::optional<Bytes> old_kept_;
  std::optional<Bytes> retained_at_bootstrap_;
};

}  // namespace evaclab::jvm_log
