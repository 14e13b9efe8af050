#include "harness/engines/gc_log/lacks.hpp"

namespace evaclab::jvm_log {

void Coverage::add_cycle(const LoggedCycle& cycle) {
  if (cycle.abandoned) return;
  cycles_ = true;
  young_cycles_ = young_cycles_ || cycle.kind <= CycleKind::Mixed;
  plans_ = plans_ || cycle.plan;
  pacing_ = pacing_ || cycle.pacing;
  census_ = census_ || cycle.census;
  promotion_ = promotion_ || cycle.used_after[Generation::Old] || cycle.promoted;
  allocation_ = allocation_ || cycle.allocated || cycle.live;
}

LogTally::Shown Coverage::shown(const LogFindings& findings) const {
  const bool shenandoah = findings.jvm.collector == JvmCollector::Shenandoah;
  const bool zgc = findings.jvm.collector == JvmCollector::Zgc;
  return {.pauses = steps_ || !cycles_,
          .mixed_cycles = ours_ || !shenandoah || plans_ || !young_cycles_,
          .failed_allocations = shenandoah || zgc,
          .stalls = ours_ || zgc,
          .time = findings.extent.timed};
}

std::vector<Lack> Coverage::lacks(const LogFindings& findings) const {
  std::vector<Lack> lacks;
  const auto unless = [&](bool logged, const char* what, const char* setting) {
    if (!logged) lacks.push_back({what, setting});
  };
  const JvmSetup& jvm = findings.jvm;
  const bool generational = jvm.generational != false;
  unless(findings.extent.timed, "rates and times of events",
         "-Xlog:gc*:file=gc.log:uptime,level,tags");
  if (ours_) return lacks;
  unless(jvm.max_heap.has_value(), "the heap's size and the workers",
         "-Xlog:gc+init, from the JVM's start");
  if (!cycles_) return lacks;

  if (jvm.collector == JvmCollector::Shenandoah) {
    unless(plans_,
           generational ? "mixed cycles, budgets, copies and promotion" : "budgets and copies",
           "-Xlog:gc+ergo");
    unless(pacing_, "pacing", "-Xlog:gc+stats");
    unless(census_ || !young_cycles_, "the age table", "-Xlog:gc+age=debug");
  } else if (jvm.collector == JvmCollector::Zgc) {
    unless(steps_, "pauses and phases", "-Xlog:gc+phases");
    unless(allocation_, generational ? "allocation and promotion" : "allocation", "-Xlog:gc+heap");
    unless(census_ || !generational, "the age table", "-Xlog:gc+reloc");
  } else if (young_cycles_) {
    unless(findings.live_basis.has_value(), "the live size",
           jvm.collector == JvmCollector::G1
               ? "-Xlog:gc+liveness=trace and wait for a marking, or a full cycle (jcmd PID GC.run)"
               : "a full cycle (jcmd PID GC.run)");
    unless(promotion_, "promotion",
           jvm.collector == JvmCollector::G1 ? "-Xlog:gc+heap,gc+init, from the JVM's start"
                                             : "-Xlog:gc+heap");
    unless(census_ || jvm.collector == JvmCollector::Parallel, "the age table",
           "-Xlog:gc+age=trace");
  }
  unless(safepoints_, "time to safepoint", "-Xlog:safepoint");
  return lacks;
}

}  // namespace evaclab::jvm_log
