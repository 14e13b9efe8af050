#pragma once

#include <cstdint>
#include <stdexcept>

#include "heap/base/costs.hpp"

namespace evaclab {

/// The machine that a simulated run gets. The real platform has no use for it.
struct MachineSettings {
  unsigned cores = 2;
  std::uint64_t seed = 0;
  bool explore = false;
  CostTable costs;
  /// The heap and its load are one part in this many of those that they stand for.
  unsigned scale = 1;
};

/// Deadlock or lack of progress. The message lists each thread's state.
class Hang : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace evaclab
