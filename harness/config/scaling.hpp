#pragma once

#include "harness/config/config.hpp"

namespace evaclab {

inline constexpr unsigned kLargestScale = kLargestRegion.count() / kSmallestRegion.count();

/// What the simulator really runs. Without `--scale`, that is what the settings say.
struct Miniature {
  HeapSettings heap;
  Parameters parameters;
  /// Each request stands for this many.
  unsigned thinning = 1;
};

Miniature miniature_of(const Config& config);

/// The largest `--scale` that would not distort the load; one if there is none.
unsigned largest_scale(const Config& config);

/// Throws `UsageError` for a scale that would, and for asking what does not survive it.
void check_scale(const Config& config);

}  // namespace evaclab
