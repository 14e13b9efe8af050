#pragma once

#include "heap/phases/chunked_work.hpp"
#include "heap/phases/evacuator.hpp"

namespace evaclab {

/// Points every slot that refers to a moved object at its copy.
class UpdateRefs final : public ChunkedWork {
 public:
  /// References within old are not remembered, so once old objects have moved all of old is walked.
  /// Needs the lock.
  UpdateRefs(Space& heap_space, const Evacuator& evacuator, bool old_objects_moved);

 private:
  Bytes process(const Chunk& chunk, CopyContext& context) override;
};

}  // namespace evaclab
