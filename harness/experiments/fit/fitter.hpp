#pragma once

#include "harness/config/config.hpp"
#include "harness/experiments/fit/footprint.hpp"

namespace evaclab::fit {

struct Fit {
  LogHistory history;
  Config model;
  Footprint logged;
  /// Of runs with seeds that it was not fitted on. Absent if one of them failed.
  std::optional<Footprint> modelled;
  std::string failure;
  bool closed_loop = false;
  bool live_is_a_bound = false;
  /// What the log could not tell, and what stands in for it.
  std::vector<std::string> unknowns;
};

/// What is `chosen` stays as it is. Absent after an interruption. Throws `UsageError`.
std::optional<Fit> fit_model(LogHistory history, const Choices& chosen);

}  // namespace evaclab::fit
