#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/model/limit.hpp"
#include "policies/settings.hpp"

// Every option, resolved. harness/config has each one's name, range, meaning and default rule.

namespace evaclab {

/// The bounds of a warm-up that nobody gave. The load's own data and the policies' estimates need a
/// moment, whatever set-up left behind.
inline constexpr Duration kShortestWarmUp = std::chrono::seconds(1);
inline constexpr Duration kLongestWarmUp = std::chrono::seconds(20);

struct InjectedFault {
  /// "NAME=PROBABILITY". Throws `UsageError`.
  static InjectedFault parse(std::string_view text);

  Fault fault{};
  double probability = 0;
};

/// What shapes a run: it can be varied, a result records it and a child process is given it.
struct RunSettings {
  HeapSettings heap_settings() const;
  ObjectLayout object_layout() const;
  bool runs_own_program() const { return !java_arguments.empty(); }

  std::string workload;
  std::vector<std::string> plugins;
  Parameters parameters;
  unsigned threads = 1;
  /// Zero for a closed loop.
  double rate = 0;
  /// One of these bounds the measured window, unless that is a Java program's whole life.
  std::optional<Duration> duration;
  std::optional<std::uint64_t> ops;
  /// Absent for one that lasts until the heap has settled.
  std::optional<Duration> warmup;
  std::uint64_t seed = 1;

  Bytes heap = 1_GiB;
  RegionSize region_size;
  Headers layout = Headers::Native;
  bool compressed_refs = true;
  Mode mode = Mode::Generational;
  unsigned gc_threads = 1;
  unsigned parallel_gc_threads = 1;
  CensusPoint census = CensusPoint::Mark;
  PolicySettings policy;
  /// All those of the policies in force.
  Parameters policy_parameters;

  bool verify = false;
  std::vector<InjectedFault> faults;
  std::vector<Limit> limits;
  Duration watchdog{};

  bool simulate = false;
  unsigned cores = 2;
  bool explore = false;
  /// Once resolved, words that need no file.
  std::string costs;
  unsigned scale = 1;

  /// Set if a JVM makes the run.
  std::optional<std::string> java;
  /// Those of the user's own program; empty for a twin.
  std::vector<std::string> java_arguments;
  std::vector<std::string> jvm_flags;
};

enum class Sought { Rate, Heap };
constexpr auto names_of(Sought /*tag*/) { return enum_names("rate", "heap"); }

/// What steers a command.
struct Steering {
  std::vector<std::string> vary;
  std::optional<unsigned> runs;
  std::optional<Metric> metric;
  /// In percent, as is `precision`.
  double margin = 5;
  bool fail_on_worse = false;
  std::optional<Sought> find;
  double precision = 5;

  std::optional<std::string> out;
  bool emit_jobs = false;
  std::optional<unsigned> block;
  unsigned jobs = 1;
  Duration timeout{};

  std::optional<unsigned> cases;
  std::optional<Duration> case_duration;
  std::optional<bool> draw;
  bool keep_going = false;
};

/// Paths, each checked to be writable before anything starts. "-" is stdout.
struct Outputs {
  std::optional<std::string> json;
  std::optional<std::string> csv;
  std::optional<std::string> junit;
  std::optional<std::string> html;
  std::optional<std::string> gc_log;
  std::optional<std::string> trace;
  std::optional<std::string> hlog;
  std::optional<std::string> region_log;
};

struct Settings : RunSettings, Steering, Outputs {};

}  // namespace evaclab
