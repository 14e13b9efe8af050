#pragma once

#include <cstddef>
#include <span>

namespace evaclab {

/// What a metric has to offer, pooled over the arms. It says nothing of which arm had the events,
/// so a choice made from it leaves the test's false alarms as they are.
struct Events {
  /// Seeds with runs to compare.
  std::size_t seeds = 0;
  /// Those in which any of the runs had an event.
  std::size_t eventful = 0;
};

/// The index of the first candidate with enough events to reach significance, or else the last.
/// With too few seeds for that, an event in each is enough.
std::size_t first_with_enough_events(std::span<const Events> candidates, std::size_t comparisons);

}  // namespace evaclab
