#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "heap/base/units.hpp"

namespace evaclab {

/// The status of a child that never got as far as `main`, as the dynamic loader gives it too.
inline constexpr int kCannotExecute = 127;

/// For `execv`. It points into `words`.
std::vector<char*> argument_vector(std::vector<std::string>& words);

struct ProcessExit {
  /// Absent if a signal ended the process.
  std::optional<int> status;
  int signal = 0;
  /// Set if it ran out of time: what each thread was doing when it was killed.
  std::optional<std::string> stuck_threads;
  /// The end of what it wrote to stderr. Its stdout is dropped.
  std::string output;
  Duration elapsed{};
};

/// A child process that never outlives this object, nor the thread that started it.
class ChildProcess {
 public:
  /// The first argument is the program's path. Throws `UsageError` if the host has no room for it.
  ChildProcess(std::vector<std::string> arguments, Duration time_limit);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// Does not wait. Kills the process if its time is up. Call no more once it has returned an exit.
  std::optional<ProcessExit> check();

  /// Sleeps until one of the processes may have news, a signal arrives or `longest` has passed.
  static void await_any(std::span<const ChildProcess* const> processes, Duration longest);

 private:
  void read_output();

  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  Duration time_limit_;
  std::optional<pid_t> id_;
  /// Negative once the process has closed its end.
  int pipe_ = -1;
  ProcessExit exit_;
};

}  // namespace evaclab
