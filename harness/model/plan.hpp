#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/model/run_result.hpp"

namespace evaclab {

/// What the documents of compare, search and soak begin with.
struct Heading {
  std::string version;
  /// Version 0.1.0 recorded none.
  std::optional<std::string> build;
  std::string command;
  std::string scenario;
  std::string description;
  bool simulated = false;
  /// Absent if the arms differ in it, and in 0.1.0.
  std::optional<EngineKind> engine;
};

/// What they come to.
struct Finding {
  Outcome outcome = Outcome::Ok;
  /// A few plain sentences on each line.
  std::string verdict;
  /// What limits the answer.
  std::vector<std::string> notes;
};

/// What a run must record to be the one that was meant.
struct Expected {
  RecordedSettings config;
  std::optional<std::string> build;
};

struct ArmPlan : Expected {
  /// Unique, even among equal arms.
  std::string label;
  /// Each varied name with its value as typed.
  Named<std::string> values;
};

/// Which runs an experiment consists of. A folder of results keeps it.
struct Plan : Heading {
  std::vector<std::uint64_t> seeds;
  std::vector<std::string> varied;
  /// The baseline comes first.
  std::vector<ArmPlan> arms;
  /// What pilot runs found, if nobody gave one, and the arms whose pilot did not settle.
  std::optional<Duration> warmup;
  std::vector<std::string> unsettled;
  /// The numbers of runs at which there were results before more were asked for.
  std::vector<std::size_t> earlier_runs;
};

}  // namespace evaclab
