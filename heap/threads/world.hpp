#pragma once

#include <deque>
#include <string>
#include <vector>

#include "heap/threads/mutator_thread.hpp"

namespace evaclab {

/// The mutators and the roots, and the safepoints that stop them.
class World {
 public:
  explicit World(const RegionMap& map, BitView remembered) : map_(map), remembered_(remembered) {}

  // Called by a mutator for itself.
  void attach(MutatorThread& thread);
  void detach(MutatorThread& thread);
  void park(MutatorThread& thread, Activity activity);
  void unpark(MutatorThread& thread);
  /// Stops for a pause if one was asked for.
  void poll(MutatorThread& thread);
  /// Opens the inline path up to the end of the TLAB, unless a pause was asked for.
  void arm(MutatorThread& thread);

  // Called by any thread.
  Slot* add_global();
  void remove_global(Slot* slot);
  std::size_t thread_count() const { return thread_count_.load(); }
  bool is_stopping() const { return stopping_.load(); }
  /// When the latest pause released its mutators.
  Instant latest_release() const { return latest_release_.load(); }
  Bytes allocated() const;
  std::string describe() const;

  // Called by the controller; all but `stop` in a pause.
  void stop();
  void resume();
  const std::vector<MutatorThread*>& threads() const { return threads_; }
  void set_barriers(BarrierState barriers, BitView remembered);

  /// Replaces each root that is not null with what `visit` returns for it.
  template <class Visit>
  void update_roots(Visit&& visit) {
    for (MutatorThread* thread : threads_) {
      thread->for_each_root([&](Object*& root) {
        if (compress(root) != Ref::Null) root = map_.object(visit(compress(root)));
      });
    }
    for (Slot& slot : globals_) {
      if (slot.load() != Ref::Null) slot.store(visit(slot.load()));
    }
  }
  std::vector<Ref> roots();

 private:
  void leave_running();
  /// Spinning helps only while every thread has a core.
  bool has_spare_cores() const { return thread_count() < cores_; }

  RegionMap map_;
  unsigned cores_ = platform::core_count();

  // A mutator raises `running_` and then reads `stopping_`; the controller does the reverse.
  platform::Atomic<bool> stopping_{false};
  platform::Atomic<std::size_t> running_{0};
  platform::Atomic<std::uint64_t> pauses_ended_{0};
  platform::Atomic<Instant> latest_release_{Instant()};
  platform::Atomic<std::size_t> thread_count_{0};

  mutable platform::Mutex mutex_;
  platform::Condition all_stopped_;
  platform::Condition resumed_;
  std::vector<MutatorThread*> threads_;
  /// Threads that will run as soon as this pause ends.
  std::size_t waiting_ = 0;
  std::uint32_t attached_ = 0;
  Bytes allocated_by_detached_;
  BarrierState barriers_;
  BitView remembered_;

  /// Held throughout each pause.
  platform::Mutex globals_mutex_;
  std::deque<Slot> globals_;
  std::vector<Slot*> unused_globals_;
};

}  // namespace evaclab
