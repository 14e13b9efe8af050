#pragma once

#include "harness/engines/timeline/thinned.hpp"
#include "harness/model/log_findings.hpp"

namespace evaclab::jvm_log {

/// Keeps what the page of a log draws.
class LogTimelineRecorder {
 public:
  void add_step(const LoggedStep& step);
  void add_cycle(const LoggedCycle& cycle);
  void add_stall(const DelayEvent& stall, bool measured);

  LogTimeline timeline(Instant window_start, Instant end);

 private:
  /// A little more than a chart has pixels across.
  static constexpr std::size_t kPoints = 1500;

  void add_change(Instant start, Instant end, const HeapChange& change);

  bool steps_show_heap_ = false;
  std::optional<Instant> last_end_;
  Thinned<LoggedUse> peaks_{kPoints};
  Thinned<LoggedUse> troughs_{kPoints};
  Thinned<LoggedPause> pauses_{kPoints};
  Thinned<LoggedPause> rescue_pauses_{kPoints};
  Thinned<DelayPoint> stalls_{kPoints};
  Thinned<LoggedCyclePoint> cycles_{800};
  Thinned<LoggedFailurePoint> failures_{1000};
};

}  // namespace evaclab::jvm_log
