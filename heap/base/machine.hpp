#pragma once

#include <cstdint>
#include <stdexcept>

namespace evaclab {

/// The machine that a simulated run gets. The real platform has no use for it.
struct MachineSettings {
  unsigned cores = 2;
  std::uint64_t seed = 0;
  bool explore = false;
};

/// Deadlock or lack of progress. The message lists each thread's state.
class Hang : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace evaclab
