#pragma once

#include <functional>
#include <list>
#include <string>

#include "harness/config/config.hpp"
#include "harness/experiments/store/draft.hpp"
#include "harness/model/run_result.hpp"
#include "harness/support/child_process.hpp"

namespace evaclab {

/// Makes each run in a fresh process: one at a time, so that they do not disturb each other, unless
/// their engine is exact.
class Runner {
 public:
  using OnResult = std::function<void(RunResult result)>;

  /// `on_tick` is called a few times a second while waiting.
  explicit Runner(std::function<void()> on_tick = {}) : on_tick_(std::move(on_tick)) {}

  /// Waits until the run can start, serving the callbacks of others meanwhile. Its result goes to
  /// `file`, unless another command puts one there first, and from there to `on_result`; a crash or
  /// a hang is a result too. After an interruption nothing starts, and runs under way are dropped.
  /// Throws `UsageError` if a run could not be made, or not by the build that began the command.
  void start(const Config& config, std::string file, OnResult on_result);
  /// Waits until a run like this could start.
  void await_room(const Config& config);
  /// Waits for one run to end. False if there was none, or a signal came.
  bool finish_one();
  void finish_all();

 private:
  struct Run {
    Run(const Config& chosen, std::string result_file, OnResult callback);

    Config config;
    std::string build;
    Draft file;
    OnResult on_result;
    ChildProcess process;
  };

  static RunResult collect_result(const Run& run, const ProcessExit& exit);
  bool has_room(const Config& config) const;

  std::function<void()> on_tick_;
  std::list<Run> runs_;
};

}  // namespace evaclab
