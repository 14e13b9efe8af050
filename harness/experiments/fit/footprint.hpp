#pragma once

#include "harness/experiments/fit/log_history.hpp"

namespace evaclab::fit {

/// The phases that one factor of a cost table governs, which has the same name.
enum class Work { RememberedSet, Marking, Evacuation, UpdateRefs, Fixed, Rescue };
constexpr auto names_of(Work /*tag*/) {
  return enum_names("remembered-set", "marking", "evacuation", "update-refs", "fixed", "rescue");
}

/// What a log and its model are compared by. All are totals, in seconds, bytes or cycles.
struct Footprint {
  static Footprint of(const LogHistory& history);
  static Footprint of(const RunResult& result);

  /// As if this run had been made too.
  void add(const Footprint& other);

  double all_cycles() const;
  double time_of(Work work) const;
  double all_phases() const;
  /// What mixed cycles evacuated beyond what young ones do.
  double evacuated_from_old() const;

  double seconds = 0;
  EnumMap<CycleKind, double> cycles;
  double degenerated = 0;
  /// The cycles a second of each run that was added.
  std::vector<double> frequencies;
  EnumMap<CycleKind, EnumMap<Work, double>> phases;
  double allocated = 0;
  std::optional<double> evacuated;
  EnumMap<CycleKind, double> evacuated_in;
  std::optional<double> promoted;
  /// Summed over threads.
  std::optional<double> paced;
  /// Objects that a model's young markings found.
  double aged = 0;
};

}  // namespace evaclab::fit
