#pragma once

#include <string>
#include <vector>

#include "harness/config/option.hpp"
#include "harness/engines/measure/failure_tally.hpp"

namespace evaclab {

/// A run, as far as the remedy for one cause of failure depends on it.
struct Diagnosis {
  HeapSettings heap;
  PolicySettings policy;
  unsigned cores = 1;
  unsigned scale = 1;
  double requests_per_second = 0;
  /// The most that any marking found, and the most that old held.
  Bytes live;
  Bytes old_used;
  FailureFigures failures;
};

struct Remedy {
  struct Change {
    OptionRef option;
    Value value;
  };

  /// What went wrong, with its figures.
  std::string finding;
  /// To be made together, the weightiest first. Never empty, and none is in force already.
  std::vector<Change> changes;
};

Remedy remedy_for(FailureCause cause, const Diagnosis& run);

}  // namespace evaclab
