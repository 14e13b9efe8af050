#pragma once

#include <span>

#include "heap/phases/chunked_work.hpp"
#include "heap/phases/marker.hpp"

// The phases that keep the remembered set true. Their constructors need the lock.

namespace evaclab {

/// Gives young marking its roots in old, and carries over the slots that still refer to young.
class RememberedRoots final : public ChunkedWork {
 public:
  RememberedRoots(Space& heap_space, Marker& marker);

 private:
  Bytes process(const Chunk& chunk, CopyContext& context) override;

  Marker& marker_;
};

/// Remembers the references to young in regions that have just been relabelled as old.
class RememberPromoted final : public ChunkedWork {
 public:
  RememberPromoted(Space& heap_space, std::span<const RegionId> promoted);

 private:
  Bytes process(const Chunk& chunk, CopyContext& context) override;
};

/// Forgets the slots of the unmarked objects in a region. What those refer to is about to be
/// reused, so they would be dangling roots.
void scrub(const Space& space, const Region& region);

/// Scrubs every old region outside the collection set, after they have all been marked.
std::unique_ptr<Work> scrub_old(Space& space);

}  // namespace evaclab
