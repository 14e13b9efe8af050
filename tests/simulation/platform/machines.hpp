#pragma once

#include <functional>
#include <string>
#include <vector>

#include "heap/platform/platform.hpp"

namespace evaclab::platform {

/// Takes exactly this much CPU time, whatever the cost table says, in pieces of a microsecond.
inline void work_for(Duration time) {
  for (; time > Duration(); time -= std::chrono::microseconds(1)) {
    spend(std::chrono::microseconds(1));
    charge(Cost::Compute, 0);
  }
}

/// A machine on which no other work takes time.
inline MachineSettings priced(Cost kind, double nanoseconds) {
  MachineSettings machine;
  machine.costs.nanoseconds[kind] = nanoseconds;
  return machine;
}

inline void on_threads(unsigned count, const std::function<void(unsigned)>& body) {
  std::vector<Thread> threads;
  threads.reserve(count);
  for (unsigned i = 0; i < count; ++i) {
    threads.emplace_back("thread-" + std::to_string(i), [&body, i] { body(i); });
  }
}

/// In simulated seconds.
inline double time_of(const MachineSettings& settings, const std::function<void()>& body) {
  Duration taken{};
  run_machine(settings, [&] {
    const Instant start = now();
    body();
    taken = now() - start;
  });
  return to_seconds(taken);
}

}  // namespace evaclab::platform
