#include "harness/engines/gc_log/analysis.hpp"

#include <fmt/core.h>

#include "harness/engines/gc_log/phrases.hpp"
#include "harness/engines/measure/curves.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/values.hpp"

namespace evaclab::jvm_log {
namespace {

/// How far a span may be moved from its stamp, which is truncated to a millisecond.
constexpr Duration kStampError = std::chrono::milliseconds(2);
/// Further threads get no track of their own.
constexpr std::size_t kMostThreads = 256;

RecordedSettings settings_of(const JvmSetup& jvm) {
  RecordedSettings settings;
  settings.heap = jvm.max_heap;
  if (jvm.generational) settings.mode = *jvm.generational ? Mode::Generational : Mode::Single;
  settings.gc_threads = jvm.concurrent_workers;
  settings.cores = jvm.cpus;
  if (settings.heap) settings.options.add("heap", settings.heap->count());
  if (jvm.region_size) settings.options.add("region-size", jvm.region_size->count());
  if (settings.mode) settings.options.add("mode", std::string(name_of(*settings.mode)));
  if (settings.gc_threads) settings.options.add("gc-threads", std::uint64_t{*settings.gc_threads});
  if (settings.cores) settings.options.add("cores", std::uint64_t{*settings.cores});
  return settings;
}

}  // namespace

void Analysis::Track::place(Instant& start, Instant& end) {
  const Duration overlap = std::max(free_from - start, Duration());
  end = std::max(std::min(end + overlap, end + kStampError), free_from);
  start = std::min(start + overlap, end);
  free_from = end;
}

Analysis::Analysis(const LogWindow& window, bool with_timeline, const RunListeners& listeners)
    : listeners_(listeners), lifetime_(window.lifetime), window_(window) {
  if (with_timeline) timeline_.emplace();
}

void Analysis::announce(Stage stage, Instant window_end) {
  if (announced_ >= stage) return;
  for (const auto& listener : listeners_) {
    if (!announced_) listener->start(Instant());
    if (announced_ < Stage::Inside && stage >= Stage::Inside)
      listener->open_window(window_.start());
    if (stage == Stage::After) listener->close_window(window_end);
  }
  announced_ = stage;
}

LogTally* Analysis::tally_at(Instant time) {
  const Stage stage = window_.stage_at(time);
  announce(stage, window_.end());
  return stage == Stage::Before ? &before_ : stage == Stage::Inside ? &measured_ : nullptr;
}

void Analysis::on_step(LoggedStep step) {
  LogTally* const tally = tally_at(step.end);
  const bool pause = is_pause(step.phase);
  (pause ? pause_track_ : phase_tracks_[step.old ? 1 : 0]).place(step.start, step.end);
  step.measured = tally == &measured_;
  coverage_.add_step();
  if (tally != nullptr) tally->add_step(step);
  if (pause && step.measured && step.end > std::max(step.start, window_.start()) &&
      shows_all_lost_time()) {
    utilisation_.add_pause(std::max(step.start, window_.start()), step.end);
  }
  if (timeline_) timeline_->add_step(step);
  for (const auto& listener : listeners_) listener->on_logged_step(step);
}

void Analysis::on_cycle(LoggedCycle& cycle) {
  LogTally* const tally = tally_at(cycle.end);
  cycle_tracks_[cycle.kind == CycleKind::Old || cycle.kind == CycleKind::Full ? cycle.kind
                                                                              : CycleKind::Young]
      .place(cycle.start, cycle.end);
  cycle.measured = tally == &measured_;
  cycle.timed = findings_.extent.timed;
  cycle.restarts = findings_.extent.restarts;
  if (cycle.failure) {
    cycle.failure->cause =
        cycle.trigger == rule::kUpgrade ? last_cause_ : cause_of(cycle, findings_.jvm);
    last_cause_ = cycle.failure->cause;
  }
  coverage_.add_cycle(cycle);
  if (tally != nullptr) {
    tally->add_cycle(cycle);
    live_.add(cycle);
  }
  if (cycle.measured) {
    causes_.add(cycle);
    watch_.add_cycle(cycle);
  }
  if (timeline_) timeline_->add_cycle(cycle);
  for (const auto& listener : listeners_) listener->on_logged_cycle(cycle);
}

void Analysis::on_stretch(const Stretch& stretch) {
  if (const double share = window_.share_of(stretch.start, stretch.end); share > 0) {
    measured_.add_stretch(stretch, share);
  }
}

void Analysis::on_failed_allocation(Instant time) {
  if (LogTally* const tally = tally_at(time)) tally->add_failed_allocation();
}

void Analysis::on_stall(Text thread, Instant end, Duration length) {
  LogTally* const tally = tally_at(end);
  if (tally != nullptr) tally->add_stall(length);
  const std::string name = printable(thread);
  if (threads_.size() == kMostThreads && !threads_.contains(name)) return;
  const auto [entry, is_new] =
      threads_.try_emplace(name, Thread{static_cast<MutatorId>(threads_.size())});
  DelayEvent stall{entry->second.id, DelayKind::Stall, end - length, end};
  entry->second.stalls.place(stall.start, stall.end);
  if (tally == &measured_ && stall.end > std::max(stall.start, window_.start()) &&
      shows_all_lost_time()) {
    utilisation_.add_delay(stall.mutator, std::max(stall.start, window_.start()), stall.end);
  }
  if (timeline_) timeline_->add_stall(stall, tally == &measured_);
  for (const auto& listener : listeners_) {
    if (is_new) listener->on_mutator(stall.mutator, name);
    listener->on_delay(stall);
  }
}

void Analysis::on_safepoint(Instant time, Duration to_reach) {
  coverage_.add_safepoint();
  if (window_.stage_at(time) == Stage::Inside) measured_.add_safepoint(to_reach);
}

void Analysis::expect_window_marks(Instant time) {
  coverage_.set_ours();
  window_.expect_marks(time);
}

void Analysis::on_window_mark(Instant time, bool opens) {
  window_.mark(time, opens);
  tally_at(time);
}

/// Shenandoah logs neither when it paces nor how long a failed allocation waits.
bool Analysis::shows_all_lost_time() const {
  return findings_.extent.timed && findings_.jvm.collector != JvmCollector::Shenandoah;
}

RunResult Analysis::result(Instant end) {
  const bool timed = findings_.extent.timed;
  if (window_.by_time() && !timed) {
    throw UsageError(
        "--warmup and --duration need a log with time stamps; add the decorator uptime");
  }
  end = std::max(end, Instant(lifetime_.value_or(Duration())));
  if (window_.by_time() && window_.start() > Instant() && end <= window_.start()) {
    throw UsageError(fmt::format("the log ends after {}, within the warm-up of {}",
                                 format_seconds(to_seconds(end.time_since_epoch())),
                                 format_seconds(to_seconds(window_.start().time_since_epoch()))));
  }
  const Instant start = window_.stage_at(end) == Stage::Before ? end : window_.start();
  const Instant last = std::min(end, window_.end());
  announce(Stage::After, last);

  RunResult result;
  result.engine = EngineKind::Jvm;
  result.config = settings_of(findings_.jvm);
  const LogTally::Shown shown = coverage_.shown(findings_);
  result.metrics = measured_.metrics(shown);
  if (start > Instant()) result.before_window = before_.metrics(shown);
  if (timed) {
    result.metrics.set(metric::kRunSeconds, last - start);
    result.stages = {.warm_up = start.time_since_epoch(), .measured = last - start};
    result.window_start = start.time_since_epoch();
  }
  if (shows_all_lost_time() && shown.pauses) {
    result.mmu = utilisation_curve(utilisation_, last - start);
    set_utilisation(result.metrics, result.mmu);
  }
  // These two log the garbage that every marking found. What the others retain may be mostly dead.
  const bool logs_garbage = findings_.jvm.collector == JvmCollector::Shenandoah ||
                            findings_.jvm.collector == JvmCollector::Zgc;
  if (const auto live = live_.estimate();
      live && (logs_garbage || live->basis != LiveBasis::Occupancy)) {
    result.metrics.set(metric::kLive, live->bytes);
    findings_.live_basis = live->basis;
  }
  result.collected = measured_.cycles() > 0;
  result.pause_percentiles = percentile_curve(measured_.pauses());
  result.causes = causes_.causes(findings_.jvm);

  measured_.describe(findings_);
  findings_.pathologies = watch_.found(findings_.jvm, measured_, result.metrics);
  findings_.lacks = coverage_.lacks(findings_);
  if (timeline_ && timed) findings_.timeline = timeline_->timeline(start, end);
  result.log = findings_;
  return result;
}

}  // namespace evaclab::jvm_log
