#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/model/plan.hpp"
#include "harness/model/run_result.hpp"

namespace evaclab {

/// A series that had enough samples to be judged.
struct Drift {
  Watched series{};
  bool drifts = false;
  double first = 0;
  double last = 0;
  /// The lowest sample of each stretch.
  Curve points;
};

struct SoakCase : RunBrief {
  std::vector<Drift> drift;
  /// It drifted, but there was no time for the longer run that would tell.
  std::optional<bool> unconfirmed_drift;
  /// The command before it was shrunk.
  std::optional<std::string> original_command;
};

struct Soak : Heading, Finding {
  std::vector<SoakCase> cases;
  Duration seconds{};
};

/// What a soak's table adds up, and all that it keeps of a late case that passed.
inline std::vector<Metric> totalled_metrics() {
  using namespace metric;
  return {kYoungCycles, kOldCycles, kMixedCycles, kGlobalCycles, kDegeneratedCycles, kFullCycles};
}

}  // namespace evaclab
