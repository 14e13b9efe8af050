#pragma once

#include <pthread.h>

#include <ctime>

#include "heap/base/units.hpp"

namespace evaclab::platform {

inline clockid_t cpu_clock_of(pthread_t thread) {
  clockid_t clock{};
  pthread_getcpuclockid(thread, &clock);
  return clock;
}

/// Zero for the clock of a thread that has ended.
inline Duration read_clock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

}  // namespace evaclab::platform
