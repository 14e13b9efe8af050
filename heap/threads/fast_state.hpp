#pragma once

#include <cstdint>

#include "heap/object/object.hpp"
#include "heap/space/bit_view.hpp"
#include "heap/space/region_map.hpp"

namespace evaclab {

/// Which barriers are on. It changes only in pauses.
struct BarrierState {
  bool marking : 1 = false;
  bool forwarding : 1 = false;
};

/// All that a mutator's inline paths touch. The collector changes it only while the thread is
/// stopped, except for `limit`.
struct FastState {
  explicit FastState(const RegionMap& map) : regions(map) {}

  HeapWord* top = nullptr;
  /// The end of the TLAB, or null to send the next allocation or poll down the slow path.
  platform::Atomic<HeapWord*> limit{nullptr};
  RegionMap regions;
  BarrierState barriers;
  BitView remembered;

  /// The shadow stack.
  Object** roots_top = nullptr;
  Object** roots_end = nullptr;
  /// The log of overwritten references.
  Ref* overwritten_top = nullptr;
  Ref* overwritten_end = nullptr;
  /// Counts possible polls, in checked builds.
  std::uint64_t epoch = 0;
};

}  // namespace evaclab
