#pragma once

#include <memory>
#include <span>

#include "heap/phases/evacuator.hpp"
#include "heap/phases/marker.hpp"

// Making regions and mark bits ready for their next use. All of these need the lock.

namespace evaclab {

/// Clears the mark bits that a marking of this scope will use.
std::unique_ptr<Work> reset_marks(Space& space, MarkScope scope);

/// Frees the regions in which a marking of this scope found nothing, and returns what they held.
Bytes free_dead_regions(Space& space, MarkScope scope);

/// After update-refs: frees the evacuated regions, and returns the kept ones to normal use.
std::unique_ptr<Work> recycle(Space& space, const Evacuator& evacuator,
                              std::span<const RegionId> collection_set);

}  // namespace evaclab
