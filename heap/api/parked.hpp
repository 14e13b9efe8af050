#pragma once

#include "heap/api/mutator.hpp"
#include "heap/platform/platform.hpp"

namespace evaclab {

/// Wraps anything that may block. Pauses go ahead without the thread, which must not touch the heap
/// or its roots meanwhile. Scopes do not nest.
class Parked {
 public:
  explicit Parked(Mutator& mutator);
  Parked(const Parked&) = delete;
  Parked& operator=(const Parked&) = delete;
  ~Parked();

 private:
  Mutator& mutator_;
};

/// Takes a lock that mutators may hold while they allocate. Polls.
[[nodiscard]] inline platform::Lock acquire(Mutator& mutator, platform::Mutex& mutex) {
  mutator.poll();
  platform::Lock lock(mutex, std::try_to_lock);
  if (!lock) {
    const Parked parked(mutator);
    lock.lock();
  }
  return lock;
}

}  // namespace evaclab
