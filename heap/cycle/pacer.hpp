#pragma once

#include <deque>

#include "heap/contract/policies.hpp"
#include "heap/cycle/crew.hpp"
#include "heap/space/space.hpp"

namespace evaclab {

/// Compares what mutators have allocated in this phase with what the policy allows for the work
/// done in it.
class Pacer {
 public:
  Pacer(const PacingPolicy& policy, const Space& space, const Crew& crew)
      : policy_(policy), space_(space), crew_(crew) {}

  Pacing method() const { return policy_.method(); }

  // Only the controller calls these four.
  void begin(const PacingSnapshot& snapshot);
  Bytes work_done() const { return crew_.progress() - progress_at_start_; }
  /// Relaxed: only an estimate to those who read it.
  void note_poll(Bytes allocated) { polled_.store(allocated, std::memory_order_relaxed); }
  /// Of the allowance of its last phase.
  std::optional<Bytes> left_by_latest_cycle() const { return left_by_latest_cycle_; }

  /// See `Heap::set_patient`.
  void set_patient(bool patient) { patient_.store(patient); }
  bool is_patient() const { return patient_.load(); }
  /// Grows by one as each cycle ends.
  std::uint64_t cycles_ended() const { return cycles_ended_.load(); }
  void note_cycle_awaited() { cycles_awaited_.fetch_add(1); }
  std::uint64_t cycles_awaited() const { return cycles_awaited_.load(); }

  bool would_exceed(Bytes request) const;

 private:
  std::optional<Bytes> allowance() const;
  Bytes spent() const { return space_.allocated() - snapshot_.heap.allocated; }
  /// Closes the stretch since the latest marking of young or of the whole heap began.
  Bytes usual_marking();

  const PacingPolicy& policy_;
  const Space& space_;
  const Crew& crew_;
  mutable platform::Mutex mutex_;
  PacingSnapshot snapshot_;
  Bytes progress_at_start_;
  std::optional<Bytes> left_by_latest_cycle_;
  /// The last is still growing.
  std::deque<Bytes> markings_;
  platform::Atomic<Bytes> polled_{Bytes()};
  platform::Atomic<bool> patient_{false};
  platform::Atomic<std::uint64_t> cycles_ended_{0};
  platform::Atomic<std::uint64_t> cycles_awaited_{0};
};

}  // namespace evaclab
