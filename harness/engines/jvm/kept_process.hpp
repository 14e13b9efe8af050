#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "heap/base/units.hpp"

namespace evaclab::java {

/// The kernel's monotonic clock, which is also that of System.nanoTime and of a log's `timenanos`.
using Clock = std::chrono::steady_clock;

struct Departure {
  /// Absent if a signal ended the process.
  std::optional<int> status;
  int signal = 0;
  Clock::time_point time;
  Bytes peak_rss;
};

/// A program that is not ours. Neither it nor anything that it starts outlives this object or this
/// process, even if that is killed: a keeper between the two adopts its orphans and ends them all.
/// Its stdin is empty.
class KeptProcess {
 public:
  using OnOutput = std::function<void(std::string_view)>;

  /// The first argument is the program's path. It gets the environment less `hidden_variables`,
  /// and `on_output` hears its stdout and stderr. Throws `UsageError` if the host has no room.
  KeptProcess(std::vector<std::string> arguments, const std::vector<std::string>& hidden_variables,
              OnOutput on_output);
  ~KeptProcess();
  KeptProcess(const KeptProcess&) = delete;
  KeptProcess& operator=(const KeptProcess&) = delete;

  /// Returns at the deadline, or once the program and all that it started are gone.
  std::optional<Departure> wait_until(Clock::time_point deadline);

  /// To the program's process group, as a terminal would send it.
  void signal(int number) const;

 private:
  /// False if there was none.
  bool pass_on_output();

  OnOutput on_output_;
  pid_t keeper_ = -1;
  /// Takes signal numbers to the keeper, and brings a `Departure` back.
  int line_ = -1;
  int output_ = -1;
  std::optional<Departure> departure_;
};

}  // namespace evaclab::java
