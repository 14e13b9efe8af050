#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "harness/model/limit.hpp"
#include "harness/model/log_findings.hpp"
#include "harness/model/metrics.hpp"
#include "harness/model/outcome.hpp"
#include "harness/model/recorded_settings.hpp"
#include "harness/model/timeline.hpp"

namespace evaclab {

enum class EngineKind { Native, Simulated, Jvm };
constexpr auto names_of(EngineKind /*tag*/) { return enum_names("native", "simulated", "jvm"); }

struct LimitCheck {
  Limit limit;
  Nullable<double> value;
  bool holds = false;
};

/// What every table of runs needs, and all that a soak keeps of one.
struct RunBrief {
  /// It ran to its end, so its metrics can be set beside those of other runs.
  bool completed() const { return outcome <= Outcome::Drift; }
  /// The metric as a sample for statistics.
  std::optional<double> sample(Metric metric) const {
    return completed() ? metrics.sound(metric) : std::nullopt;
  }

  /// In a search or a soak: the arm, or the scenario or workload.
  std::optional<std::string> name;
  /// A digest of the program and its plugins. Version 0.1.0 recorded none.
  std::optional<std::string> build;
  std::string command;
  Outcome outcome = Outcome::Ok;
  std::optional<std::string> message;
  bool simulated = false;
  /// The real time that its process took, where an experiment timed that.
  std::optional<Duration> seconds;
  RecordedSettings config;
  Metrics metrics;
  std::vector<LimitCheck> limits;
};

struct Machine {
  std::string cpu;
  unsigned cores = 0;
  Bytes memory;
  std::string system;
  std::string compiler;
  /// The share of the heap that got them.
  std::optional<double> huge_pages;
  /// A digest of the simulator's prices.
  std::optional<unsigned> cost_table;
};

struct Cause {
  CauseKind cause{};
  std::uint64_t cycles = 0;
  std::string option;
  std::string advice;
  /// The options to add, and the whole command with them.
  std::optional<std::vector<std::string>> arguments;
  std::optional<std::string> command;
};

/// How a warm-up of no given length ended.
enum class SettlingEnd {
  Settled,
  /// It reached its bound.
  TimedOut,
  /// At the load's allocation rate, no further cycle would have come by then.
  TooSlow,
};
constexpr auto names_of(SettlingEnd /*tag*/) {
  return enum_names("settled", "timed-out", "too-slow");
}

struct Stages {
  Duration set_up{};
  Duration warm_up{};
  Duration measured{};
};

struct OperationLatency {
  std::uint64_t count = 0;
  Duration p50{};
  Duration p99{};
  Duration p99_9{};
  Duration max{};
};

/// Pairs of x and y.
using Curve = std::vector<std::pair<double, double>>;

/// The series in which a soak looks for drift.
enum class Watched { Live, Native, Pause };
constexpr auto names_of(Watched /*tag*/) { return enum_names("live", "native", "pause"); }

/// docs/results.md explains each field. A run that died without a word has only the first two.
struct RunDetail {
  std::optional<EngineKind> engine;
  std::optional<Machine> machine;
  /// How a JVM was started, less our log and a twin's arguments.
  std::optional<std::vector<std::string>> java_command;

  /// Whether any cycle ended in the window.
  std::optional<bool> collected;
  std::optional<SettlingEnd> settling;
  std::optional<std::string> checksum;
  std::optional<std::string> event_hash;
  std::vector<Cause> causes;
  /// Those of a JVM are in `log`.
  std::vector<Pathology> pathologies;
  std::optional<Stages> stages;
  std::optional<Duration> window_start;
  Metrics before_window;
  Named<OperationLatency> operations;
  Named<std::optional<double>> workload_figures;
  std::map<RarePath, std::uint64_t> rare_paths;
  Named<std::uint64_t> simulated_work;
  Curve latency_percentiles;
  Curve pause_percentiles;
  Curve mmu;
  std::map<Watched, Curve> series;
  std::optional<Timeline> timeline;
  std::optional<LogFindings> log;
};

struct RunResult : RunBrief, RunDetail {
  /// It was read from a log, and evaclab ran nothing.
  bool is_log_alone() const { return log && !machine; }

  std::string version;
  /// A run can have any number of cycle records, so they stay in the file that it was read from.
  std::optional<std::string> cycles_file;
};

}  // namespace evaclab
