#pragma once

#include <boost/context/fiber.hpp>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "heap/platform/simulated/ticks.hpp"

namespace evaclab::platform {

/// A stack that runs only while its owner is inside `resume`. It must not be destroyed half run.
class Coroutine {
 public:
  /// `body` must not throw.
  explicit Coroutine(std::function<void()> body);

  void resume();
  /// Called from `body`: returns from `resume`.
  void suspend() { owner_ = std::move(owner_).resume(); }

 private:
  /// The Itanium C++ ABI's `__cxa_eh_globals`. The runtime keeps one for each OS thread, but
  /// handlers and destructors may suspend, so each stack needs its own.
  struct ExceptionsInFlight {
    void* caught = nullptr;
    unsigned uncaught = 0;
  };

  ExceptionsInFlight& runtime_exceptions_;
  ExceptionsInFlight exceptions_;
  boost::context::fiber owner_;
  boost::context::fiber self_;
};

/// A simulated thread.
struct Fiber {
  enum class State { OnCore, Waking, Queued, Blocked, Finished };

  /// What a blocked fiber waits for.
  struct Wait {
    const char* what = "";
    /// The list that the fiber is in meanwhile, if any.
    std::vector<Fiber*>* list = nullptr;
    Ticks deadline = kNever;
    /// Where to read which fiber holds the mutex, or is being joined.
    const Fiber* const* culprit = nullptr;
  };

  /// One line of a hang report.
  std::string describe() const;

  std::uint64_t id;
  std::string name;
  Coroutine coroutine;

  State state = State::Blocked;
  /// How far this fiber has come; for one that is waking, when it will ask for a core.
  Ticks clock{};
  Ticks cpu_time{};
  Ticks slice_end{};
  /// The one that it is on, or was on last.
  unsigned core = 0;
  Wait wait;
  std::vector<Fiber*> joiners;
};

}  // namespace evaclab::platform
