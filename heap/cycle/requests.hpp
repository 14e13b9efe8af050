#pragma once

#include <span>
#include <vector>

#include "heap/threads/mutator_thread.hpp"

namespace evaclab {

/// Something that a thread waits for the controller to do. It lives on that thread's stack.
struct Errand {
  enum class Kind { Memory, Collection, LiveSize };

  Kind kind = Kind::Memory;
  /// For memory: who waits, for how much, and whether as one object or as a TLAB.
  MutatorThread* thread = nullptr;
  Words size;
  bool is_object = false;
  /// The allocation was made to fail, and counts as failed until the collector has reacted.
  bool injected = false;

  /// The answers. `answered` errands no longer wait for the controller.
  bool answered = false;
  bool granted = false;
  Bytes live;
  bool delivered = false;
  platform::Condition delivery;
};

/// The controller's inbox.
class Requests {
 public:
  static constexpr Bytes kNever{~std::uint64_t{0}};

  /// Blocks until answered; a mutator must be parked.
  bool submit(Errand& errand);
  /// Wakes the controller once, when `allocated` has reached what it asked to be woken at.
  void note_allocation(Bytes allocated);
  void close();

  // The rest is for the controller and its workers.
  bool is_closed() const { return closed_.load(); }
  bool has_stalls() const { return stalls_.load() > 0; }
  bool has_errands() const { return errand_count_.load() > 0; }
  bool was_woken() const { return woken_.load(); }
  std::vector<Errand*> errands(Errand::Kind kind) const;
  void answer(std::span<Errand* const> errands, bool granted);
  /// Wakes the threads that have an answer. In a pause they would only take the workers' cores.
  void deliver_answers();

  void wake_at(Bytes allocated);
  /// Returns early for an errand, a wake-up or `close`.
  void wait_until(Instant deadline);

 private:
  mutable platform::Mutex mutex_;
  platform::Condition submitted_;

  std::vector<Errand*> errands_;
  std::vector<Errand*> answered_;
  platform::Atomic<std::size_t> errand_count_{0};
  platform::Atomic<std::size_t> stalls_{0};
  platform::Atomic<Bytes> wake_at_{kNever};
  platform::Atomic<bool> woken_{false};
  platform::Atomic<bool> closed_{false};
};

}  // namespace evaclab
