#include "harness/engines/gc_log/log_timeline.hpp"

namespace evaclab::jvm_log {

void LogTimelineRecorder::add_step(const LoggedStep& step) {
  if (is_pause(step.phase)) {
    const LoggedPause pause{step.start.time_since_epoch(), step.length, step.phase, step.cycle,
                            step.measured};
    (step.phase >= LoggedPhase::Degenerated ? rescue_pauses_ : pauses_)
        .add(pause.time, to_seconds(pause.seconds), pause);
  }
  if (!step.heap) return;
  steps_show_heap_ = true;
  add_change(step.start, step.end, *step.heap);
}

void LogTimelineRecorder::add_change(Instant start, Instant end, const HeapChange& change) {
  const LoggedUse before{start.time_since_epoch(), change.before};
  const LoggedUse left{end.time_since_epoch(), change.after};
  peaks_.add(before.time, before.used.as_double(), before);
  troughs_.add(left.time, -left.used.as_double(), left);
}

void LogTimelineRecorder::add_cycle(const LoggedCycle& cycle) {
  if (cycle.abandoned) return;
  if (cycle.heap && !steps_show_heap_) add_change(cycle.start, cycle.end, *cycle.heap);
  if (cycle.failure) {
    const bool full = cycle.kind == CycleKind::Full;
    const Ending ending = full                ? Ending::Full
                          : cycle.degenerated ? Ending::Degenerated
                                              : Ending::Concurrently;
    const LoggedFailurePoint point{*cycle.failure, cycle.id, cycle.start.time_since_epoch(),
                                   cycle.measured, ending,   cycle.longest_pause,
                                   cycle.trigger};
    failures_.add(point.time, to_seconds(point.seconds.value_or(Duration())), point);
  }

  LoggedCyclePoint point{.id = cycle.id,
                         .time = cycle.end.time_since_epoch(),
                         .measured = cycle.measured,
                         .kind = cycle.kind,
                         .old = cycle.used_after[Generation::Old],
                         .live = cycle.live,
                         .pacing = cycle.pacing,
                         .budget = cycle.plan ? cycle.plan->budget : std::nullopt,
                         .evacuated = cycle.evacuated,
                         .promoted = cycle.promoted,
                         .threshold = cycle.tenuring_threshold};
  if (cycle.allocated && last_end_ && cycle.end > *last_end_) {
    point.allocation_rate = cycle.allocated->as_double() / to_seconds(cycle.end - *last_end_);
  }
  if (cycle.kind != CycleKind::Old || cycle.allocated) last_end_ = cycle.end;
  if (cycle.census) point.census = bytes_by_age(*cycle.census);
  cycles_.add(point.time, to_seconds(cycle.end - cycle.start), point);
}

void LogTimelineRecorder::add_stall(const DelayEvent& stall, bool measured) {
  const DelayPoint point{stall.start.time_since_epoch(), stall.end - stall.start, stall.kind,
                         stall.mutator, measured};
  stalls_.add(point.time, to_seconds(point.seconds), point);
}

LogTimeline LogTimelineRecorder::timeline(Instant window_start, Instant end) {
  LogTimeline timeline{
      .seconds = end.time_since_epoch(),
      .window_start = window_start.time_since_epoch(),
      .pauses = pauses_.events(),
      .rescue_pauses = rescue_pauses_.events(),
      .stalls = stalls_.events(),
      .cycles = cycles_.events(),
      .failure_count = failures_.heard(),
      .failures = failures_.events(),
      .thinned = peaks_.thinned() || pauses_.thinned() || stalls_.thinned() || cycles_.thinned()};
  std::ranges::merge(peaks_.events(), troughs_.events(), std::back_inserter(timeline.heap), {},
                     &LoggedUse::time, &LoggedUse::time);
  return timeline;
}

}  // namespace evaclab::jvm_log
