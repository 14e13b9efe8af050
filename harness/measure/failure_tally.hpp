#pragma once

#include <algorithm>

#include "heap/contract/events.hpp"

namespace evaclab {

/// What the cycles that failed for one cause looked like, at their worst.
struct FailureFigures {
  Bytes largest_request;
};

struct FailureTally {
  void add(const CycleRecord& cycle) {
    if (!cycle.failure) return;
    FailureFigures& figures = by_cause[cycle.failure->cause];
    figures.largest_request = std::max(figures.largest_request, cycle.failure->size);
  }

  EnumMap<FailureCause, FailureFigures> by_cause;
};

}  // namespace evaclab
