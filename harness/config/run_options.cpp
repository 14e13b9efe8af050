#include <fmt/core.h>

#include <limits>

#include "harness/config/binding.hpp"
#include "harness/config/config.hpp"
#include "harness/config/costs.hpp"
#include "harness/config/jvm_choices.hpp"
#include "harness/config/plugins/loader.hpp"
#include "harness/config/scaling.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/host.hpp"

namespace evaclab {
namespace {

constexpr std::uint64_t kMostThreads = 4096;
constexpr unsigned kMostGcThreads = 256;
constexpr Duration kLongestRun = std::chrono::days(365);
const std::initializer_list<Command> kRunsAndReport = {
    Command::Run, Command::Compare, Command::Search, Command::Soak, Command::Report};
constexpr double kLowestRate = 1e-3;

std::string default_workload(const Config& config) {
  if (config->runs_own_program()) return program_as_workload(*config).name;
  if (config->java) return "churn";
  const auto added = config.extensions().workloads_of_plugins();
  return (added.empty() ? config.extensions().workloads.front() : added.front()).name;
}

double default_rate(const Config& config) {
  return config.workload().default_rate(config->parameters);
}

std::optional<Duration> default_duration(const Config& config) {
  return config->ops || config->runs_own_program() ? std::nullopt
                                                   : std::optional(std::chrono::seconds(10));
}

std::optional<Duration> default_warmup(const Config& config) {
  if (config->runs_own_program()) return Duration();
  const auto& changes_over_time = config.workload().changes_over_time;
  const bool steady = !changes_over_time || !changes_over_time(config->parameters);
  if (!steady || config->mode == Mode::None) return std::chrono::seconds(1);
  // A JVM's heap cannot be watched as it settles, and its compilers need a while too.
  return config->java ? std::optional(std::chrono::seconds(5)) : std::nullopt;
}

void check_rate(const Value& value) {
  if (const auto rate = std::get<double>(value); rate != 0 && rate < kLowestRate) {
    throw UsageError(fmt::format("an open loop needs a rate of at least {}", kLowestRate));
  }
}

template <class T>
void check_power_of_two(const Value& value) {
  const std::uint64_t size = Bytes(std::get<T>(value)).count();
  if (std::has_single_bit(size)) return;
  throw UsageError(fmt::format("{} is not a power of two; the nearest are {} and {}", spell(value),
                               spell(T{std::bit_floor(size)}), spell(T{std::bit_ceil(size)})));
}

/// Mutators often sleep, and one worker cannot keep up with many that do not. Shenandoah too takes
/// a quarter of the cores.
unsigned concurrent_workers(const Config& config) {
  const unsigned cores = config.cores();
  if (is_jdk(config->policy.preset)) {
    const bool limited = config.given(&Settings::parallel_gc_threads);
    return std::clamp(cores / 4, 1U, limited ? config->parallel_gc_threads : kMostGcThreads);
  }
  return std::min(std::max(cores - std::min(cores, config->threads), (cores + 3) / 4),
                  kMostGcThreads);
}

unsigned parallel_workers(const Config& config) {
  if (is_jdk(config->policy.preset)) {
    return std::clamp(config.cores() / 2, config->gc_threads, kMostGcThreads);
  }
  // All passive work is in pauses, so --gc-threads could mean nothing else.
  const bool follows =
      config->policy.heuristic == Heuristic::Passive && config.given(&Settings::gc_threads);
  return follows ? config->gc_threads : std::min(config.cores(), kMostGcThreads);
}

/// Pre-touching, tracing and compacting all take time in proportion to the heap.
Duration default_patience(const Config& config) {
  return std::chrono::seconds(30 + 5 * (config->heap.count() / (1_GiB).count()));
}

Headers default_layout(const Config& config) {
  if (config->policy.preset == Preset::Jdk27) return Headers::Compact;
  return config->policy.preset == Preset::Jdk25 ? Headers::Standard : Headers::Native;
}

std::string why_compression_is_idle(const Config& config) {
  if (config->layout == Headers::Native) return "with --layout native";
  return config->heap > kLargestCompressedJvmHeap ? "in a heap of more than 32736m" : "";
}

std::string idle_without_collector(const Config& config) {
  return config->mode == Mode::None ? "with --mode none" : "";
}

std::string why_faults_are_idle(const Config& config) {
  const auto needs_old = [](const InjectedFault& injected) {
    return injected.fault == Fault::Promotion || injected.fault == Fault::OldCopy;
  };
  const bool without_old =
      config->mode == Mode::Single && std::ranges::all_of(config->faults, needs_old);
  return without_old ? "with --mode single, which has no old generation"
                     : idle_without_collector(config);
}

Option workers_option(std::string name, std::string help) {
  return {.name = std::move(name),
          .placeholder = "N",
          .domain = Domain::count(1, kMostGcThreads),
          .help = std::move(help),
          .idle = idle_without_collector,
          .pinned = true,
          .drawn = {1UL, 2UL, 4UL},
          .draw_chance = 1};
}

}  // namespace

std::string idle_on_real_threads(const Config& config) {
  return config->simulate ? "" : "without --simulate";
}

Options load_options() {
  using enum Command;
  return in_group(
      "Load",
      {
          bound(&Settings::workload,
                {.name = "workload",
                 .placeholder = "NAME",
                 .help = "What the mutator threads do. `evaclab list workloads` has the names.",
                 .pinned = true},
                {"extremem, or the plugin's first; churn with --java", default_workload}),
          bound(&Settings::plugins, {.name = "plugin",
                                     .placeholder = "FILE.so",
                                     .help = "Load more workloads and policies. In a scenario, the "
                                             "path is relative to the scenario's file.",
                                     .commands = {Run, Compare, Search, Soak, List}}),
          bound(&Settings::parameters, {.name = "param",
                                        .placeholder = "NAME=VALUE",
                                        .help = "Set a parameter of the workload."}),
          bound(&Settings::threads, {.name = "threads",
                                     .placeholder = "N",
                                     .domain = Domain::count(1, kMostThreads),
                                     .help = "Mutator threads."}),
          bound(&Settings::rate,
                {.name = "rate",
                 .placeholder = "OPS",
                 .domain = Domain::number(0, kHighestRate),
                 .help =
                     "Requests a second, over all threads, on a fixed schedule (open loop). With "
                     "0, each thread starts a request as soon as its last one ends (closed loop).",
                 .check = check_rate},
                {"the workload's", default_rate}),
          bound(&Settings::duration,
                {.name = "duration",
                 .placeholder = "T",
                 .domain = Domain::time(std::chrono::milliseconds(1), kLongestRun),
                 .help = "Length of the measured window; for soak, of all runs together. A GC log "
                         "is measured to its end by default.",
                 .commands = kRunsAndReport,
                 .excludes = &Settings::ops},
                {"10s; a Java program's whole life", default_duration}),
          bound(&Settings::ops,
                {.name = "ops",
                 .placeholder = "N",
                 .domain = Domain::count(1, 1'000'000'000'000'000),
                 .help = "Measure this many requests, over all threads, instead of a duration.",
                 .excludes = &Settings::duration}),
          bound(&Settings::warmup,
                {.name = "warmup",
                 .placeholder = "T",
                 .domain = Domain::time({}, kLongestRun),
                 .help = "Unmeasured load between set-up and the measured window. A GC log is "
                         "measured from its start by default.",
                 .commands = kRunsAndReport},
                {"until the heap has settled, 1s to 20s; 1s with a schedule, a leak or --mode "
                 "none; 5s for a Java twin and 0s for a Java program",
                 default_warmup}),
          bound(&Settings::seed,
                {.name = "seed",
                 .placeholder = "N",
                 .domain = Domain::count(0, std::numeric_limits<std::uint64_t>::max()),
                 .help = "Seeds the workload, injected faults and the simulated scheduler."}),
      });
}

Options heap_options() {
  return in_group(
      "Heap",
      {
          bound(&Settings::heap,
                {.name = "heap",
                 .placeholder = "SIZE",
                 .domain = Domain::size(256_KiB, kLargestRegion * kMostRegions.count()),
                 .help = "Size of the managed heap, rounded down to whole "
                         "regions. All of it is touched before the run. Over 32g needs --scale."}),
          bound(&Settings::region_size,
                {.name = "region-size",
                 .placeholder = "SIZE",
                 .domain = Domain::size(kSmallestRegion, kLargestRegion),
                 .help = "A power of two.",
                 .check = check_power_of_two<Bytes>},
                {"about 1/2048 of the heap; at least 256k in heaps from 16m",
                 [](const Config& config) { return default_region_size(config->heap); }}),
          bound(&Settings::layout,
                {.name = "layout",
                 .help = "How large objects are. Headers take 8 bytes, or as on a JVM 12 (16 for "
                         "an array), or as with its compact headers 8 (12)."},
                {"standard under jdk25, compact under jdk27, otherwise native", default_layout}),
          bound(&Settings::compressed_refs,
                {.name = "compressed-refs",
                 .help = "References count as 4 bytes, not 8. As on a JVM, they do so only in "
                         "heaps of up to 32736m.",
                 .idle = why_compression_is_idle}),
          // A load that fits the heap would not fit without collection.
          bound(&Settings::mode, {.name = "mode",
                                  .help = "Two generations, one, or no collection at all, which "
                                          "needs a heap as large as everything that is allocated.",
                                  .drawn = {std::string(name_of(Mode::Single))},
                                  .draw_chance = 0.25}),
          bound(&Settings::gc_threads,
                workers_option("gc-threads", "Collector workers beside running mutators."),
                {"the cores that mutators leave free, and at least a quarter of all; a quarter "
                 "under the JDK's presets",
                 concurrent_workers}),
          bound(
              &Settings::parallel_gc_threads,
              workers_option("parallel-gc-threads",
                             "Collector workers in degenerated, full and other long pauses."),
              {"the cores; if passive, a given --gc-threads; half of them under the JDK's presets",
               parallel_workers}),
      });
}

Options checking_options() {
  return in_group(
      "Checking",
      {
          bound(
              &Settings::verify,
              {.name = "verify",
               .help =
                   "Trace the heap independently and check its invariants at every phase boundary.",
               .flag = true}),
          bound(
              &Settings::faults,
              {.name = "fault",
               .placeholder = "NAME=PROBABILITY",
               .help = "Inject a fault, with this probability at each opportunity. The names are " +
                       Domain::one_of<Fault>().describe() + ".",
               .idle = why_faults_are_idle}),
          bound(&Settings::limits,
                {.name = "limit",
                 .placeholder = "EXPR",
                 .help = "Exit 1 unless a metric keeps within a bound, such as `pause.max<10ms` or "
                         "`cycles.degenerated<=0`. Adds to a scenario's limits.",
                 .commands = kRunsAndReport}),
          bound(&Settings::watchdog,
                {.name = "watchdog",
                 .placeholder = "T",
                 .domain = Domain::time(std::chrono::milliseconds(100), std::chrono::days(1)),
                 .help = "End the run as a hang, with each thread's state, after this long without "
                         "progress."},
                {"30s, and 5s more for each GiB of heap", default_patience}),
      });
}

Options simulation_options() {
  return in_group(
      "Simulation",
      {
          bound(&Settings::simulate,
                {.name = "simulate",
                 .help = "Run on virtual cores in virtual time, so that the run repeats exactly.",
                 .flag = true,
                 .pinned = true},
                {"off, unless --explore",
                 [](const Config& config) { return built_for_simulation() || config->explore; }}),
          bound(&Settings::cores, {.name = "cores",
                                   .placeholder = "N",
                                   .domain = Domain::count(1, 256),
                                   .help = "Simulated cores.",
                                   .idle = idle_on_real_threads}),
          bound(
              &Settings::costs,
              {.name = "costs",
               .placeholder = "native|jdk25|FILE",
               .help = "What work takes in simulated time. A file comes from `evaclab calibrate`. "
                       "A name may be followed by changes, as in \"jdk25 marking=1.5\".",
               .idle = idle_on_real_threads},
              {"jdk25 for a JDK's preset, else native",
               [](const Config& config) { return default_costs(config->policy.preset); }}),
          bound(&Settings::scale,
                {.name = "scale",
                 .placeholder = "N",
                 .domain = Domain::count(1, kLargestScale),
                 .help = "Simulate churn or cache at an Nth of the size, for an Nth of the work. "
                         "A power of two. Options and results keep their full-size units.",
                 .commands = {Command::Run, Command::Compare, Command::Search},
                 .idle = idle_on_real_threads,
                 .check = check_power_of_two<std::uint64_t>}),
          bound(&Settings::explore, {.name = "explore",
                                     .help = "Switch simulated threads at random atomic "
                                             "operations, to find races. Meant for tiny heaps.",
                                     .flag = true,
                                     .idle = idle_on_real_threads}),
      });
}

}  // namespace evaclab
