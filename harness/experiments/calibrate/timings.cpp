#include "harness/experiments/calibrate/timings.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "harness/model/json/documents.hpp"

namespace evaclab {
namespace {

using Amounts = EnumMap<Cost, double>;

Amounts amounts_of(const Named<std::uint64_t>& work) {
  Amounts amounts;
  for (const auto& [name, count] : work.entries)
    amounts[enum_named<Cost>(name).value()] = static_cast<double>(count);
  return amounts;
}

Amounts amounts_within(CostPart part, Amounts amounts) {
  for (const Cost kind : all_of<Cost>()) amounts[kind] *= about(kind).part == part ? 1 : 0;
  return amounts;
}

CostPart part_of_phase(const std::string& name) {
  if (name == name_of(Phase::Roots)) return CostPart::RememberedSet;
  if (name == name_of(Phase::Mark)) return CostPart::Marking;
  if (name == name_of(Phase::Evacuate) || name == name_of(Phase::Promote))
    return CostPart::Evacuation;
  if (name == name_of(Phase::UpdateRefs)) return CostPart::UpdateRefs;
  if (name == name_of(Phase::Full)) return CostPart::Compaction;
  return is_pause(enum_named<LoggedPhase>(name).value()) ? CostPart::Pauses : CostPart::Upkeep;
}

/// Sums over cycles of one kind, which all evacuated or did not.
struct AlikeCycles {
  void add(const CycleTimes& cycle) {
    ++count;
    Duration in_phases{};
    for (const auto& [name, time] : cycle.phases.entries) {
      seconds[part_of_phase(name)] += to_seconds(time);
      in_phases += time;
    }
    if (cycle.kind != CycleKind::Old && cycle.start && cycle.end)
      seconds[CostPart::Upkeep] += to_seconds(*cycle.end - *cycle.start - in_phases);
    evacuated += cycle.evacuated.value_or(Bytes());
    const Amounts done = amounts_of(cycle.work);
    for (const Cost kind : all_of<Cost>()) work[kind] += done[kind];
  }

  double count = 0;
  EnumMap<CostPart, double> seconds;
  Bytes evacuated;
  Amounts work;
};

/// A run's measured cycles.
struct RunCycles {
  explicit RunCycles(const RunResult& run) {
    const Duration start = run.window_start.value_or(Duration());
    const Duration end = start + from_seconds(run.metrics[metric::kRunSeconds].value_or(0));
    for (const CycleTimes& cycle : load_cycle_times(run.cycles_file.value())) {
      const Duration from = cycle.start.value_or(start);
      const Duration to = cycle.end.value_or(start);
      const Duration inside = std::clamp(to, start, end) - std::clamp(from, start, end);
      marks_old |= cycle.kind == CycleKind::Old && inside > Duration();
      busy += to_seconds(inside);
      if (!cycle.measured || cycle.abandoned) continue;
      ++count;
      if (cycle.degenerated) continue;
      alike[{cycle.kind, cycle.phases.find(name_of(Phase::UpdateRefs)) != nullptr}].add(cycle);
    }
  }

  std::map<std::pair<CycleKind, bool>, AlikeCycles> alike;
  double count = 0;
  double busy = 0;
  /// Young cycles interrupt it, so that `busy` means nothing.
  bool marks_old = false;
};

Timing timing_of_part(CostPart part, const AlikeCycles& real, const AlikeCycles& simulated,
                      const CostTable& table) {
  Timing timing{.part = part, .seconds = real.seconds[part] / real.count};
  // A log does not show the phases of a full cycle.
  timing.work =
      part == CostPart::Compaction ? simulated.work : amounts_within(part, simulated.work);
  for (double& amount : timing.work.values) amount /= simulated.count;
  timing.unpriced =
      std::max(0.0, simulated.seconds[part] / simulated.count - timing.predicted(table));
  if (part == CostPart::Evacuation && !simulated.evacuated.is_zero()) {
    const double copied = real.evacuated / simulated.evacuated * simulated.count / real.count;
    for (const Cost kind : all_of<Cost>()) timing.work[kind] *= grows_with_size(kind) ? copied : 1;
  }
  return timing;
}

/// The collector's CPU time beyond the length of its cycles.
Timing timing_between_cycles(const RunResult& real, const RunCycles& real_cycles,
                             const RunResult& simulated, const CostTable& table) {
  const RunCycles simulated_cycles(simulated);
  Timing timing{.part = CostPart::BetweenCycles, .seconds = real.metrics[metric::kGcCpu].value()};
  const auto count_cycles = [&](double cycles) {
    timing.work[Cost::CycleEnd] = cycles;
    timing.work[Cost::CycleWait] = -cycles;
  };
  timing.work[Cost::Poll] = amounts_of(simulated.simulated_work)[Cost::Poll];
  count_cycles(simulated_cycles.count);
  const double beyond = simulated.metrics[metric::kGcCpu].value() - simulated_cycles.busy;
  timing.unpriced = real_cycles.busy + std::max(0.0, beyond - timing.predicted(table));
  count_cycles(real_cycles.count);
  timing.weight = real_cycles.marks_old || simulated_cycles.marks_old ? 0 : 1;
  return timing;
}

double seconds_per_request(const Metrics& metrics) {
  using namespace metric;
  // A stall lasts for the pause that ends it.
  const double lost = std::max(metrics[kPauseTotal].value_or(0), metrics[kStallTotal].value_or(0)) +
                      metrics[kPacingTotal].value_or(0);
  return (metrics[kRunSeconds].value() - lost) / metrics[kOpsCount].value();
}

std::vector<Timing> mutator_timings(const RunResult& real, const RunResult& simulated,
                                    const CostTable& table) {
  if (real.metrics[metric::kOpsCount] <= 0 || simulated.metrics[metric::kOpsCount] <= 0) return {};
  Timing timing{.part = CostPart::Mutator, .seconds = seconds_per_request(real.metrics)};
  timing.work = amounts_within(timing.part, amounts_of(simulated.simulated_work));
  for (double& amount : timing.work.values) amount /= *simulated.metrics[metric::kOpsCount];
  timing.unpriced = std::max(0.0, seconds_per_request(simulated.metrics) - timing.predicted(table));
  return {timing};
}

std::vector<Timing> collector_timings(const RunResult& real, const RunResult& simulated,
                                      const CostTable& table) {
  const RunCycles real_cycles(real);
  const RunCycles simulated_cycles(simulated);
  std::vector<Timing> timings;
  for (const auto& [key, cycles] : real_cycles.alike) {
    if (!simulated_cycles.alike.contains(key)) continue;
    const AlikeCycles& twins = simulated_cycles.alike.at(key);
    for (const CostPart part : all_of<CostPart>()) {
      const bool comparable = key.first == CycleKind::Old    ? part == CostPart::Marking
                              : key.first == CycleKind::Full ? part == CostPart::Compaction
                                                             : twins.seconds[part] > 0;
      if (!comparable || cycles.seconds[part] <= 0) continue;
      // A small part is still all that there is to tell its own prices.
      const double share = std::min(1.0, cycles.seconds[part] / real_cycles.busy);
      const double fewest = std::min(cycles.count, twins.count);
      timings.push_back(timing_of_part(part, cycles, twins, table));
      timings.back().weight = std::sqrt(share) * fewest / (fewest + 1);
    }
  }
  if (real.metrics[metric::kGcCpu])
    timings.push_back(timing_between_cycles(real, real_cycles, simulated, table));
  return timings;
}

}  // namespace

std::vector<Timing> timings_of(const Probe& probe, const RunResult& real,
                               const RunResult& simulated, const CostTable& table) {
  std::vector<Timing> timings = probe.times_mutator ? mutator_timings(real, simulated, table)
                                                    : collector_timings(real, simulated, table);
  for (Timing& timing : timings) timing.probe = probe.name;
  return timings;
}

}  // namespace evaclab
