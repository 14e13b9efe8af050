#pragma once

#include <string>
#include <vector>

#include "harness/config/choices.hpp"

namespace evaclab {

/// A load on which a few kinds of work take most of the time.
struct Probe {
  std::string name;
  Choices choices;
  /// It runs in a closed loop to time the mutator, and its cycles are not looked at.
  bool times_mutator = false;
};

std::vector<Probe> calibration_probes();

}  // namespace evaclab
