#pragma once

#include "harness/engines/gc_log/line.hpp"

namespace evaclab::jvm_log {

/// Turns a log's stamps into one time that starts at zero and never falls. The time between two
/// JVMs is left out.
class LogClock {
 public:
  /// Absent if the line lacks the kind of stamp that this JVM's lines have.
  std::optional<Duration> stamp_of(const Line& line) const {
    if (!first_) return line.uptime ? line.uptime : line.wall_time();
    return by_uptime_ ? line.uptime : line.wall_time();
  }

  /// Further back than threads that log out of turn explain.
  bool falls_to(Duration stamp) const {
    using namespace std::chrono_literals;
    return first_ && latest_ - stamp > std::clamp<Duration>(latest_ / 2, 20ms, 1s);
  }

  void advance(const Line& line, Duration stamp) {
    if (!first_) begin(line, stamp);
    latest_ = std::max(latest_, stamp);
    now_ = std::max(now_, Instant(std::min(base_ + (latest_ - *first_), kLongestTime)));
  }

  /// For a log without stamps.
  void pass(Duration length) { now_ = std::min(now_ + length, Instant(kLongestTime)); }

  void restart() {
    first_.reset();
    latest_ = {};
  }

  Instant now() const { return now_; }
  bool timed() const { return timed_; }
  std::optional<Duration> first_uptime() const { return first_uptime_; }

 private:
  void begin(const Line& line, Duration stamp) {
    using namespace std::chrono_literals;
    by_uptime_ = line.uptime.has_value();
    base_ = now_.time_since_epoch();
    // A phase is stamped at its end.
    const auto phase = line.cycle ? timed_text(line.text) : std::nullopt;
    first_ = stamp - (phase ? phase->length : 0s);
    if (by_uptime_ && (*first_ < 0s || (!line.cycle && stamp < kLongestStartUp))) first_ = 0s;
    if (by_uptime_ && !timed_) first_uptime_ = first_;
    timed_ = true;
  }

  /// A line before any cycle that is stamped earlier than this is among the JVM's first.
  static constexpr Duration kLongestStartUp = std::chrono::seconds(2);

  /// These four are of the present JVM.
  std::optional<Duration> first_;
  Duration latest_{};
  Duration base_{};
  bool by_uptime_ = false;

  Instant now_;
  bool timed_ = false;
  std::optional<Duration> first_uptime_;
};

}  // namespace evaclab::jvm_log
