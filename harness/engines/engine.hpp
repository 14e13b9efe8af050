#pragma once

#include <span>
#include <string>

#include "harness/config/config.hpp"
#include "harness/model/listener.hpp"
#include "harness/model/run_result.hpp"

namespace evaclab {

/// Whoever asked for a run.
class Audience {
 public:
  virtual ~Audience() = default;
  /// Asked once, as the run is about to begin.
  virtual RunListeners listeners() = 0;
  /// Called once, on any thread, after the listeners have the result. `all_written` is false if one
  /// of them lost its output. Returns the status with which the process is to end.
  virtual ExitStatus conclude(const RunResult& result, bool all_written) = 0;
};

/// Makes a result from settings. Experiments, limits and reports do not know which one they serve.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual EngineKind kind() const = 0;
  /// Whether a run repeats exactly, and so cannot be disturbed by another beside it.
  virtual bool is_exact() const = 0;
  /// Throws `UsageError` for what only the engine can find wrong with the arms of an experiment.
  virtual void check(std::span<const Config> /*arms*/) const {}
  /// Identifies the code that makes the run, as it was when this process first asked.
  virtual std::string build(const Config& config) const = 0;
  /// Whether a run that started now would be of another build than that.
  virtual bool was_rebuilt(const Config& config) const = 0;
  /// A process makes one run, which may replace the process, or end it after `conclude`. Throws
  /// `UsageError` if the run cannot be made.
  virtual ExitStatus run(const Config& config, Audience& audience) const = 0;
};

const Engine& engine_for(const Settings& settings);

/// What is known of a run before it is made.
RunResult blank_result(const Config& config);
/// Fills in `limits`. A broken one decides the outcome only of a run that was otherwise fine.
void judge_limits(RunResult& result, const std::vector<Limit>& limits);

}  // namespace evaclab
