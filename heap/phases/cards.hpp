#pragma once

#include <span>

#include "heap/space/region_table.hpp"

// A JVM remembers cards where this heap remembers slots. With a JVM's costs, the simulator keeps
// its card table too, for nothing but the time that scanning it takes.

namespace evaclab {

struct CardChunk {
  std::span<const Region> regions;
  /// The scan for roots cleans the cards, and that of update-refs does not.
  bool for_roots = false;
};

void charge_card_scan(const CardChunk& chunk);

}  // namespace evaclab
