#pragma once

#include "harness/support/exit_status.hpp"
#include "heap/base/enums.hpp"

namespace evaclab {

/// Only a soak finds drift.
enum class Outcome { Ok, Limit, Drift, OutOfMemory, Corrupt, Crash, Hang, Interrupted };
constexpr auto names_of(Outcome /*tag*/) {
  return enum_names("ok", "limit", "drift", "out-of-memory", "corrupt", "crash", "hang",
                    "interrupted");
}

constexpr ExitStatus exit_status(Outcome outcome) {
  using enum ExitStatus;
  return EnumMap<Outcome, ExitStatus>{{Passed, LimitBroken, LimitBroken, OutOfMemory, Broken,
                                       Broken, Broken, Interrupted}}[outcome];
}

constexpr bool is_broken(Outcome outcome) { return exit_status(outcome) == ExitStatus::Broken; }
constexpr Outcome worse_of(Outcome a, Outcome b) { return exit_status(b) > exit_status(a) ? b : a; }

}  // namespace evaclab
