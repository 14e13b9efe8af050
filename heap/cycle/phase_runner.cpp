#include "heap/cycle/phase_runner.hpp"

#include "heap/cycle/allocator.hpp"

namespace evaclab {

void PhaseRunner::run_concurrently(Cycle& cycle, const std::function<bool()>& needs_attention,
                                   const std::function<bool()>& may_go_on) {
  PhaseEvent event = begin(cycle.record, cycle.phase());
  metered(cycle, [&] {
    fixed_costs_.charge_concurrent(event.phase, event.kind);
    const Fault fault = allocation_fault({.phase = event.phase, .kind = event.kind});
    if (traits_of(event.phase).brief && collector_.probes.leave_time_for(fault) && !may_go_on()) {
      return;
    }
    bool done = false;
    do {
      done = collector_.crew.run(cycle.work(), needs_attention);
    } while (!done && may_go_on());
    if (done) cycle.advance();
  });
  event.end = platform::now();
  event.after = collector_.snapshot();
  cycle.record.phase_times[event.phase] += event.end - event.start;
  publish(event);
}

void PhaseRunner::run_pause(Cycle& cycle) {
  PhaseEvent pause;
  metered(cycle, [&] {
    pause = stop(cycle.record, cycle.phase());
    fixed_costs_.charge_work(cycle.phase(), cycle.record.kind);
    cycle.advance();
    resume(pause);
  });
  pause.kind = cycle.record.kind;
  cycle.record.phase_times[pause.phase] += pause.end - pause.start;
  publish(pause);
}

PhaseEvent PhaseRunner::stop(const CycleRecord& record, Phase phase) {
  PhaseEvent pause = begin(record, phase);
  collector_.world.stop();
  pause.time_to_safepoint = platform::now() - pause.start;
  fixed_costs_.charge_pause(phase);
  collector_.crew.note_pause(pause.start + pause.time_to_safepoint);
  return pause;
}

void PhaseRunner::finish_stopped(Cycle& cycle) {
  while (!cycle.done()) {
    metered(cycle, [&] {
      fixed_costs_.charge_work(cycle.phase(), cycle.record.kind);
      if (!is_pause(cycle.phase())) collector_.crew.finish(cycle.work());
      cycle.advance();
    });
  }
}

void PhaseRunner::resume(PhaseEvent& pause) {
  pause.after = collector_.snapshot();
  // Before the release: a woken mutator may take this thread's core, and is not paused meanwhile.
  pause.end = platform::now();
  collector_.world.resume();
}

void PhaseRunner::publish(const PhaseEvent& event) {
  collector_.sink.on_phase(event);
  for (Crew::Worker& worker : collector_.crew.workers()) {
    if (!worker.busy) continue;
    worker.busy->phase = event.phase;
    collector_.sink.on_worker(*worker.busy);
    worker.busy.reset();
  }
}

PhaseEvent PhaseRunner::begin(const CycleRecord& record, Phase phase) {
  collector_.announce(phase, record.kind);
  PhaseEvent event{
      .cycle = record.id, .kind = record.kind, .phase = phase, .before = collector_.snapshot()};
  event.start = platform::now();
  return event;
}

void PhaseRunner::metered(Cycle& cycle, const std::function<void()>& body) {
  const auto cpu_time = [&] { return platform::thread_cpu_time() + collector_.crew.cpu_time(); };
  const Phase phase = cycle.phase();
  const Duration before = cpu_time();
  const WorkCounts work_before = platform::work_done();
  body();
  if constexpr (platform::kSimulated) {
    const WorkCounts work = platform::work_done();
    for (const Cost kind : all_of<Cost>())
      cycle.record.work[kind] += work[kind] - work_before[kind];
  }
  cycle.record.phase_cpu[phase] += cpu_time() - before;
}

}  // namespace evaclab
