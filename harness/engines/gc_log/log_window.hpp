#pragma once

#include "harness/engines/gc_log/gc_log.hpp"
#include "harness/engines/gc_log/scan.hpp"

namespace evaclab::jvm_log {

enum class Stage { Before, Inside, After };

/// The measured part of a log: by the times that were asked for, or else by the marks in a log of
/// our own, or else all of it.
class Window {
 public:
  explicit Window(const LogWindow& asked)
      : by_time_(asked.warmup || asked.duration), start_(asked.warmup.value_or(Duration())) {
    if (asked.duration) end_ = start_ + *asked.duration;
  }

  /// A log that joins several runs has no one window, so only marks at its very start count.
  void expect_marks(Instant now) {
    if (!by_time_ && now == Instant() && !marked_) marked_ = Stage::Before;
  }
  void mark(Instant time, bool opens) {
    if (marked_ != (opens ? Stage::Before : Stage::Inside)) return;
    marked_ = opens ? Stage::Inside : Stage::After;
    (opens ? start_ : end_) = time;
  }

  /// Of an event that ends at this time, and is the latest to be read.
  Stage stage_at(Instant time) const {
    if (marked_) return *marked_;
    return time < start_ ? Stage::Before : time <= end_ ? Stage::Inside : Stage::After;
  }
  /// How much of a span lies in the window.
  double share_of(Instant from, Instant to) const {
    if (marked_ == Stage::Before) return 0;
    if (to <= from) return stage_at(to) == Stage::Inside ? 1 : 0;
    const Duration inside = std::min(to, end_) - std::max(from, start_);
    return std::max(to_seconds(inside), 0.0) / to_seconds(to - from);
  }

  bool by_time() const { return by_time_; }
  Instant start() const { return start_; }
  Instant end() const { return end_; }

 private:
  bool by_time_;
  Instant start_;
  Instant end_ = Instant::max();
  std::optional<Stage> marked_;
};

}  // namespace evaclab::jvm_log
