#include "harness/engines/timeline/timeline_recorder.hpp"

#include "harness/engines/measure/tally.hpp"

namespace evaclab {
namespace {

/// The largest share of a budget that was used; above 1 if a copy failed.
double budget_strain(const CycleRecord& record) {
  double strain = 0;
  for (const Balance& budget : record.budgets.values) {
    const Bytes limit = std::max(budget.reserved + budget.borrowed, Bytes(1));
    strain = std::max(strain, (budget.copied + budget.wasted) / limit);
  }
  return strain + (record.failed_a_copy() ? 1 : 0);
}

Bytes used_in(const HeapSnapshot& heap) { return heap.young.used + heap.old.used; }

}  // namespace

TimelineRecorder::TimelineRecorder(Mode mode)
    : so_far_{.generational = mode == Mode::Generational} {
  for (const DelayKind kind : all_of<DelayKind>()) delays_.try_emplace(kind, kPointsPerSeries);
}

void TimelineRecorder::on_phase(const PhaseEvent& event) {
  if (is_pause(event.phase)) {
    const bool rescue = event.phase == Phase::Degenerated || event.phase == Phase::Full;
    const PausePoint pause{reach(event.start), event.end - event.start, event.phase,
                           event.cycle,        event.time_to_safepoint, measuring()};
    (rescue ? rescue_pauses_ : pauses_).add(pause.time, to_seconds(pause.seconds), pause);
  }
  // Samples alone would miss the corners of the sawtooth.
  if (used_in(event.after) < used_in(event.before)) {
    add_occupancy(event.start, event.before);
    add_occupancy(event.end, event.after);
  }
  reach(event.end);
}

void TimelineRecorder::on_delay(const DelayEvent& event) {
  const DelayPoint delay{reach(event.start), event.end - event.start, event.kind, event.mutator,
                         measuring()};
  delays_.at(event.kind).add(delay.time, to_seconds(delay.seconds), delay);
  reach(event.end);
}

void TimelineRecorder::on_cycle(const CycleRecord& record) {
  const Duration start = reach(record.start);
  // The cycle that replaces an abandoned one carries its failure.
  if (record.abandoned) return;
  promoted_ += record.promoted();
  if (record.failure) add_failure(record);
  if (record.kind == CycleKind::Old) return;

  CyclePoint point{.id = record.id,
                   .time = start,
                   .measured = measuring(),
                   .kind = record.kind,
                   .promoted_in_place = record.promoted_in_place,
                   .promoted_so_far = promoted_,
                   .threshold = record.tenuring_threshold,
                   .census = census_bytes(record)};
  for (const Account account : all_of<Account>()) {
    const Balance& budget = record.budgets[account];
    point.budgets[account] = {budget.reserved + budget.borrowed,
                              budget.borrowed,
                              budget.copied,
                              budget.wasted,
                              budget.stranded,
                              budget.failed_objects};
  }
  cycles_.add(start, budget_strain(record), point);
}

void TimelineRecorder::add_failure(const CycleRecord& record) {
  const Failure& failure = *record.failure;
  if (has_own_failure(record)) ++so_far_.failure_causes[failure.cause];
  const Ending unless_full = record.degenerated ? Ending::Degenerated : Ending::Concurrently;
  const FailurePoint point{
      .cycle = record.id,
      .time = reach(record.start),
      .measured = measuring(),
      .ending = record.kind == CycleKind::Full ? Ending::Full : unless_full,
      .seconds = record.phase_times[Phase::Degenerated] + record.phase_times[Phase::Full],
      .request = failure.request,
      .bytes = failure.size,
      .point = failure.point,
      .cause = failure.cause,
      .trigger = record.trigger.rule};
  failures_.add(point.time, to_seconds(point.seconds), point);
}

void TimelineRecorder::on_sample(const Sample& sample) {
  const Duration time = reach(sample.time);
  add_occupancy(sample.time, sample.heap.space);
  film_.offer(time, sample);
  if (const Histogram& latency = sample.latency; latency.count() > 0) {
    latency_.add(time, to_seconds(latency.max()),
                 {time, latency.count(), latency.percentile(50), latency.max()});
  }
}

Timeline TimelineRecorder::timeline() {
  Timeline timeline = so_far_;
  timeline.heap = peaks_.events();
  std::ranges::copy(troughs_.events(), std::back_inserter(timeline.heap));
  std::ranges::stable_sort(timeline.heap, {}, &OccupancyPoint::time);
  timeline.heap.erase(std::ranges::unique(timeline.heap, {}, &OccupancyPoint::time).begin(),
                      timeline.heap.end());

  timeline.latency = latency_.events();
  timeline.pauses = pauses_.events();
  timeline.rescue_pauses = rescue_pauses_.events();
  timeline.thinned =
      peaks_.thinned() || latency_.thinned() || pauses_.thinned() || rescue_pauses_.thinned();
  for (auto& [kind, delays] : delays_) {
    timeline.delays[kind] = delays.events();
    timeline.thinned = timeline.thinned || delays.thinned();
  }
  timeline.cycle_count = cycles_.heard();
  timeline.cycles = cycles_.events();
  timeline.failure_count = failures_.heard();
  timeline.failures = failures_.events();
  film_.add_to(timeline);
  return timeline;
}

Duration TimelineRecorder::reach(Instant time) {
  so_far_.seconds = std::max(so_far_.seconds, since_start(time));
  return since_start(time);
}

void TimelineRecorder::add_occupancy(Instant time, const HeapSnapshot& heap) {
  so_far_.capacity = std::max(so_far_.capacity, heap.capacity());
  const OccupancyPoint point{reach(time), heap.young.used, heap.old.used,
                             heap.region_size * heap.young.capacity};
  peaks_.add(point.time, used_in(heap).as_double(), point);
  troughs_.add(point.time, -used_in(heap).as_double(), point);
}

}  // namespace evaclab
