#pragma once

namespace evaclab {

/// After a signal it is 128 and the signal's number, as a shell would have it.
enum class ExitStatus {
  Passed = 0,
  LimitBroken = 1,
  BadUsage = 2,
  OutOfMemory = 3,
  Broken = 4,
  Interrupted = 130,
};

}  // namespace evaclab
