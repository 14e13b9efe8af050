#pragma once

#include "heap/api/parked.hpp"

namespace evaclab {

/// A lock for many readers or one writer, which mutators may hold while they allocate.
/// A waiting writer holds up new readers.
class ReadWriteLock {
 public:
  enum class Access { None, Read, Write };

  /// Holds the lock for its lifetime. Making one polls, even for `Access::None`.
  class Guard {
   public:
    Guard(Mutator& mutator, ReadWriteLock& lock, Access access) : lock_(lock), access_(access) {
      mutator.poll();
      if (access == Access::None || lock.try_enter(access)) return;
      const Parked parked(mutator);
      lock.wait_and_enter(access);
    }
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    ~Guard() {
      if (access_ != Access::None) lock_.leave(access_);
    }

   private:
    ReadWriteLock& lock_;
    Access access_;
  };

 private:
  bool enter_if_free(Access access) {
    if (writing_) return false;
    if (access == Access::Write) return writing_ = readers_ == 0;
    if (waiting_writers_ > 0) return false;
    ++readers_;
    return true;
  }

  bool try_enter(Access access) {
    const platform::Lock lock(mutex_);
    return enter_if_free(access);
  }

  void wait_and_enter(Access access) {
    const unsigned writers = access == Access::Write ? 1 : 0;
    platform::Lock lock(mutex_);
    waiting_writers_ += writers;
    while (!enter_if_free(access)) freed_.wait(lock);
    waiting_writers_ -= writers;
  }

  void leave(Access access) {
    const platform::Lock lock(mutex_);
    if (access == Access::Write) {
      writing_ = false;
    } else {
      --readers_;
    }
    if (readers_ == 0) freed_.notify_all();
  }

  /// Never held across a poll or the end of a `Parked` scope, so taking it needs no parking.
  platform::Mutex mutex_;
  platform::Condition freed_;
  unsigned readers_ = 0;
  unsigned waiting_writers_ = 0;
  bool writing_ = false;
};

}  // namespace evaclab
