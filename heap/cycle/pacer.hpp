#pragma once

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

  void begin(const PacingSnapshot& snapshot) {
    const platform::Lock lock(mutex_);
    snapshot_ = snapshot;
    progress_at_start_ = crew_.progress();
    if (!snapshot.phase) cycles_ended_.fetch_add(1);
  }

  /// See `Heap::set_patient`.
  void set_patient(bool patient) { patient_.store(patient); }
  bool is_patient() const { return patient_.load(); }
  /// Grows by one as each cycle ends.
  std::uint64_t cycles_ended() const { return cycles_ended_.load(); }
  void note_cycle_awaited() { cycles_awaited_.fetch_add(1); }
  std::uint64_t cycles_awaited() const { return cycles_awaited_.load(); }

  /// For the controller, which alone calls `begin`.
  Bytes work_done() const { return crew_.progress() - progress_at_start_; }

  bool would_exceed(Bytes request) const {
    const platform::Lock lock(mutex_);
    PacingSnapshot now = snapshot_;
    now.work_done = work_done();
    const std::optional<Bytes> allowance = policy_.allowance(now);
    return allowance && space_.allocated() - now.heap.allocated + request > *allowance;
  }

 private:
  const PacingPolicy& policy_;
  const Space& space_;
  const Crew& crew_;
  mutable platform::Mutex mutex_;
  PacingSnapshot snapshot_;
  Bytes progress_at_start_;
  platform::Atomic<bool> patient_{false};
  platform::Atomic<std::uint64_t> cycles_ended_{0};
  platform::Atomic<std::uint64_t> cycles_awaited_{0};
};

}  // namespace evaclab
