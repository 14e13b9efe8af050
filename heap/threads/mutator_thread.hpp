#pragma once

#include <array>
#include <span>
#include <string>

#include "heap/contract/events.hpp"
#include "heap/platform/virtual_memory.hpp"
#include "heap/space/copy_context.hpp"
#include "heap/space/region_table.hpp"
#include "heap/threads/fast_state.hpp"

namespace evaclab {

enum class Activity { Running, Parked, AtSafepoint, Stalled, Pacing };
constexpr auto names_of(Activity /*tag*/) {
  return enum_names("running", "parked", "stopped for a pause", "waiting for memory", "paced");
}

/// The collector's side of a mutator. It belongs to its thread while that runs, and to the
/// controller while it is stopped or waits for memory.
class MutatorThread {
 public:
  MutatorThread(FastState& state, std::string thread_name);

  Words tlab_room() const { return distance(fast.top, tlab_end_); }
  HeapWord* tlab_end() const { return tlab_end_; }
  /// Retires the old one first.
  void start_tlab(WordRange words);
  /// Leaves the region walkable. A thread that used little of its TLAB will ask for less.
  void retire_tlab();
  /// Doubles with every refill.
  Words wanted_tlab() const { return tlab_use_ * 2; }

  /// Formats the words as a data array and keeps it in `pending`.
  void start_large_object(WordRange words);
  Bytes allocated() const { return to_bytes(allocated_ + distance(tlab_start_, fast.top)); }

  void publish_allocation() { published_allocation.store(allocated(), std::memory_order_relaxed); }

  std::span<const Ref> overwritten() const { return {overwritten_.data(), fast.overwritten_top}; }
  /// Empties the log of overwritten references; the result lasts until the next store.
  std::span<const Ref> take_overwritten();

  template <class Visit>
  void for_each_root(Visit&& visit) {
    for (Object*& root : std::span(shadow_stack_.as<Object*>(), fast.roots_top)) visit(root);
    visit(pending);
  }

  FastState& fast;
  const std::string name;
  MutatorId id{};
  // Relaxed: only reports read these two.
  platform::Atomic<Activity> activity{Activity::Running};
  /// `allocated()` when the thread last parked or retired a TLAB.
  platform::Atomic<Bytes> published_allocation{Bytes(0)};
  CopyContext copying{.is_mutator = true};
  /// An array that is being cleared. It is a root, because clearing polls.
  Object* pending = nullptr;

 private:
  static constexpr Bytes kShadowStackSize = 1_MiB;

  platform::VirtualMemory shadow_stack_{kShadowStackSize};
  HeapWord* tlab_start_;
  HeapWord* tlab_end_;
  Words tlab_use_;
  Words allocated_;
  std::array<Ref, 256> overwritten_{};
};

}  // namespace evaclab
