#pragma once

#include "heap/base/enums.hpp"

namespace evaclab {

enum class Outcome { Ok, Limit, OutOfMemory, Corrupt, Crash, Hang, Interrupted };
constexpr auto names_of(Outcome /*tag*/) {
  return enum_names("ok", "limit", "out-of-memory", "corrupt", "crash", "hang", "interrupted");
}

enum class ExitStatus {
  Passed = 0,
  LimitBroken = 1,
  BadUsage = 2,
  OutOfMemory = 3,
  Broken = 4,
  HungUp = 129,
  Interrupted = 130,
  Terminated = 143,
};

/// A run that SIGHUP or SIGTERM interrupted exits with `HungUp` or `Terminated` instead.
constexpr ExitStatus exit_status(Outcome outcome) {
  switch (outcome) {
    case Outcome::Ok:
      return ExitStatus::Passed;
    case Outcome::Limit:
      return ExitStatus::LimitBroken;
    case Outcome::OutOfMemory:
      return ExitStatus::OutOfMemory;
    case Outcome::Interrupted:
      return ExitStatus::Interrupted;
    default:
      return ExitStatus::Broken;
  }
}

}  // namespace evaclab
