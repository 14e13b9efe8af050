#pragma once

#include "heap/base/enums.hpp"
#include "heap/base/units.hpp"
#include "heap/platform/platform.hpp"

namespace evaclab {

enum class Stage { SettingUp, WarmingUp, Measuring, Stopping };

enum class Milestone { ClientMade, ThreadDone };
constexpr auto names_of(Milestone /*tag*/) { return enum_names("client-made", "thread-done"); }

/// How the conductor steers the threads that it starts, and learns how they fare.
class Control {
 public:
  // Acquire: pairs with `enter`, which sets the stage's start first.
  Stage stage() const { return stage_.load(std::memory_order_acquire); }
  /// Each is known from its stage on. Without a warm-up they are the same.
  Instant load_start() const { return load_start_; }
  Instant window_start() const { return window_start_; }

  /// Stages only advance.
  void enter(Stage stage, Instant start = {});

  /// A thread waits here for the start, and through gaps in its schedule. May return early.
  void rest(Stage seen, Instant deadline = Instant::max());
  /// Threads in a gap, which is no sign of a hang.
  unsigned resting() const { return resting_.load(); }

  void arrive(Milestone milestone);
  /// Returns whether there have been `count` arrivals by the deadline, and if so takes them.
  /// May give up early.
  bool take_arrivals(Milestone milestone, unsigned count, Instant deadline);

 private:
  alignas(64) platform::Atomic<Stage> stage_{Stage::SettingUp};
  Instant load_start_;
  Instant window_start_;

  alignas(64) platform::Mutex mutex_;
  platform::Condition stage_changed_;
  platform::Condition arrived_;
  platform::Atomic<unsigned> resting_{0};
  EnumMap<Milestone, unsigned> arrivals_;
};

}  // namespace evaclab
