#include "harness/experiments/fit/footprint.hpp"

#include <numeric>

#include "harness/model/json/documents.hpp"

namespace evaclab::fit {
namespace {

/// Logs and our own runs name their phases alike.
Work work_in(std::string_view phase) {
  if (phase == "remembered-set") return Work::RememberedSet;
  if (phase == "mark") return Work::Marking;
  if (phase == "evacuate" || phase == "promote") return Work::Evacuation;
  if (phase == "update-refs" || phase == "scrub") return Work::UpdateRefs;
  return phase == "degenerated" || phase == "full" ? Work::Rescue : Work::Fixed;
}

void add_to(std::optional<double>& total, std::optional<double> part) {
  if (part) total = total.value_or(0) + *part;
}

}  // namespace

Footprint Footprint::of(const LogHistory& history) {
  Footprint all{.seconds = history.seconds()};
  Instant counted_until = history.start;
  Duration hidden{};
  for (const LoggedCycle& cycle : history.cycles) {
    all.cycles[cycle.kind] += cycle.abandoned ? 0 : 1;
    all.degenerated += cycle.degenerated ? 1 : 0;
    for (const LoggedPhase phase : all_of<LoggedPhase>()) {
      all.phases[cycle.kind][work_in(name_of(phase))] +=
          to_seconds(cycle.phases[phase].value_or(Duration()));
    }
    if (cycle.evacuated) add_to(all.evacuated, cycle.evacuated->as_double());
    all.evacuated_in[cycle.kind] += cycle.evacuated.value_or(Bytes()).as_double();
    if (cycle.promoted) add_to(all.promoted, cycle.promoted->as_double());
    if (cycle.pacing) add_to(all.paced, to_seconds(*cycle.pacing));
    if (cycle.kind == CycleKind::Old && !cycle.allocated) continue;
    all.allocated += cycle.allocated.value_or(Bytes()).as_double();
    if (!cycle.allocated) hidden += cycle.end - counted_until;
    counted_until = cycle.end;
  }
  // The program is taken to allocate as fast where the log hides it as elsewhere.
  const Duration seen = counted_until - history.start - hidden;
  if (seen > Duration()) all.allocated *= all.seconds / to_seconds(seen);
  return all;
}

Footprint Footprint::of(const RunResult& result) {
  const Metrics& metrics = result.metrics;
  Footprint all{.seconds = metrics[metric::kRunSeconds].value(),
                .degenerated = metrics[metric::kDegeneratedCycles].value_or(0),
                .allocated = metrics[metric::kAllocated].value(),
                .evacuated = metrics[metric::kEvacuated],
                .promoted = metrics[metric::kPromoted],
                .paced = metrics[metric::kPacingTotal]};
  for (const CycleTimes& cycle : load_cycle_times(result.cycles_file.value())) {
    if (!cycle.measured) continue;
    all.cycles[cycle.kind] += cycle.abandoned ? 0 : 1;
    if (const std::uint64_t* aged = cycle.work.find(name_of(Cost::ObjectAged)))
      all.aged += static_cast<double>(*aged);
    all.evacuated_in[cycle.kind] += cycle.evacuated.value_or(Bytes()).as_double();
    for (const auto& [phase, time] : cycle.phases.entries)
      all.phases[cycle.kind][work_in(phase)] += to_seconds(time);
  }
  return all;
}

void Footprint::add(const Footprint& other) {
  frequencies.push_back(other.all_cycles() / other.seconds);
  seconds += other.seconds;
  degenerated += other.degenerated;
  allocated += other.allocated;
  aged += other.aged;
  add_to(evacuated, other.evacuated);
  add_to(promoted, other.promoted);
  add_to(paced, other.paced);
  for (const CycleKind kind : all_of<CycleKind>()) {
    cycles[kind] += other.cycles[kind];
    evacuated_in[kind] += other.evacuated_in[kind];
    for (const Work work : all_of<Work>()) phases[kind][work] += other.phases[kind][work];
  }
}

double Footprint::all_cycles() const {
  return std::accumulate(cycles.values.begin(), cycles.values.end(), 0.0);
}

double Footprint::time_of(Work work) const {
  double total = 0;
  for (const auto& of_kind : phases.values) total += of_kind[work];
  return total;
}

double Footprint::evacuated_from_old() const {
  const double usual = evacuated_in[CycleKind::Young] / std::max(cycles[CycleKind::Young], 1.0);
  return std::max(evacuated_in[CycleKind::Mixed] - usual * cycles[CycleKind::Mixed], 0.0);
}

double Footprint::all_phases() const {
  double total = 0;
  for (const Work work : all_of<Work>()) total += time_of(work);
  return total;
}

}  // namespace evaclab::fit
