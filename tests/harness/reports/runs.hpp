#pragma once

#include <string>

// Arguments of runs whose reports have something to show.

namespace evaclab::testing {

inline const std::string kSmallCache = "--workload cache --heap 32m --param live=30 --threads 2";
/// Fills the free space over twenty times, so it has that many pauses however it is scheduled.
inline const std::string kRealRun = kSmallCache + " --rate 0 --ops 350000 --warmup 0s";
inline const std::string kEndlessRun = kSmallCache + " --rate 20000 --duration 1h --warmup 0s";
/// Has young and old cycles, promotion, pacing, stalls and degenerated cycles.
inline const std::string kTroubledRun =
    kSmallCache +
    " --simulate --cores 4 --gc-threads 1 --rate 100000 --warmup 100ms "
    "--duration 1200ms --pacing sleep --fault alloc-mark=0.2";

}  // namespace evaclab::testing
