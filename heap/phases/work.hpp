#pragma once

#include <optional>

#include "heap/space/copy_context.hpp"

namespace evaclab {

/// A phase's work, as bounded steps that any number of threads may run at once.
/// A step never polls, waits for memory or keeps unfinished work to itself.
class Work {
 public:
  virtual ~Work() = default;

  /// The size of the objects dealt with, for pacing; nothing if there was no work to claim.
  virtual std::optional<Bytes> step(CopyContext& context) = 0;
  /// Final only while no step is running.
  virtual bool has_unclaimed() const = 0;
};

}  // namespace evaclab
