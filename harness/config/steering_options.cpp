#include "harness/config/binding.hpp"
#include "harness/config/config.hpp"
#include "harness/support/host.hpp"

namespace evaclab {
namespace {

/// Generous, since each run has its own watchdog and this only ends one in which that failed too.
Duration default_timeout(const Config& config) {
  if (!config->duration || config->simulate) return std::chrono::hours(6);
  // Nothing bounds the verifier's share of a warm-up that lasts until the heap has settled.
  if (config->verify && !config->warmup) return 2 * *config->duration + std::chrono::hours(6);
  return 2 * (*config->duration + config->warmup.value_or(kLongestWarmUp)) +
         std::chrono::minutes(10);
}

}  // namespace

Options experiment_options() {
  using enum Command;
  return in_group(
      "Experiments",
      {
          bound(&Settings::vary,
                {.name = "vary",
                 .placeholder = "NAME=A,B",
                 .help = "An arm for each value of an option, a JVM flag, or a parameter "
                         "of the workload or a policy; the first is the baseline. "
                         "Several make a grid; X:Y=1:2,3:4 varies two in step.",
                 .commands = {Compare, Search}}),
          bound(&Settings::runs,
                {.name = "runs",
                 .placeholder = "N",
                 .domain = Domain::count(1, 1000),
                 .help = "Runs of each arm. In a search, the trials of a value at the edge, of "
                         "which a majority decides.",
                 .commands = {Compare, Search}},
                {"10; 3 in a search"}),
          bound(
              &Settings::metric,
              {.name = "metric",
               .placeholder = "NAME",
               .help =
                   "The metric that decides the verdict. Without it, the first with enough events "
                   "of: failures.evacuation, cycles.degenerated and gc.cpu if an evacuation option "
                   "is varied; ops.per-second in a closed loop; for a Java program, run.seconds, "
                   "or gc.cpu with --duration, as with --scale; else latency.p99, p50 and max.",
               .commands = {Compare, Report}}),
          bound(&Settings::margin, {.name = "margin",
                                    .placeholder = "PERCENT",
                                    .domain = Domain::number(0, 100),
                                    .help = "Arms are equivalent if they surely differ by less.",
                                    .commands = {Compare}}),
          bound(&Settings::fail_on_worse,
                {.name = "fail-on-worse",
                 .help = "Exit 1 if an arm is worse than the baseline, or runs are missing.",
                 .flag = true,
                 .commands = {Compare, Report}}),
          bound(&Settings::find,
                {.name = "find",
                 .help = "The highest rate or the smallest heap that holds the limits.",
                 .commands = {Search}}),
          bound(&Settings::precision, {.name = "precision",
                                       .placeholder = "PERCENT",
                                       .domain = Domain::number(1, 100),
                                       .help = "How close to a failing value the answer must be.",
                                       .commands = {Search}}),
      });
}

Options scheduling_options() {
  using enum Command;
  return in_group(
      "Experiments",
      {
          bound(&Settings::out, {.name = "out",
                                 .placeholder = "DIR",
                                 .help = "Keep each run's result here as it ends. The same command "
                                         "resumes, and a higher --runs adds runs.",
                                 .commands = {Compare, Search, Calibrate}}),
          bound(&Settings::emit_jobs, {.name = "emit-jobs",
                                       .help = "Measure nothing; print a command for each block of "
                                               "paired runs, for a scheduler.",
                                       .flag = true,
                                       .commands = {Compare}}),
          bound(&Settings::block, {.name = "block",
                                   .placeholder = "N",
                                   .domain = Domain::count(1, 1000),
                                   .help = "Run only the Nth seed's runs, into --out.",
                                   .commands = {Compare}}),
          bound(&Settings::jobs,
                {.name = "jobs",
                 .placeholder = "N",
                 .domain = Domain::count(1, 512),
                 .help = "Simulated runs at a time.",
                 .commands = {Compare, Search, Soak},
                 .idle = idle_on_real_threads},
                {"the cores", [](const Config&) { return host_cores(); }}),
          bound(&Settings::timeout,
                {.name = "timeout",
                 .placeholder = "T",
                 .domain = Domain::time(std::chrono::milliseconds(1), std::chrono::hours(10'000)),
                 .help = "Real time after which a run is killed and counted as a hang.",
                 .commands = {Compare, Search, Soak}},
                {"twice a real, timed run plus 10m; 6h if its length is open", default_timeout}),
      });
}

Options soak_options() {
  using enum Command;
  return in_group(
      "Soak",
      {
          bound(&Settings::cases, {.name = "cases",
                                   .placeholder = "N",
                                   .domain = Domain::count(1, 10'000),
                                   .help = "Stop after this many cases.",
                                   .commands = {Soak}}),
          bound(&Settings::case_duration,
                {.name = "case-duration",
                 .placeholder = "T",
                 .domain = Domain::time(std::chrono::milliseconds(1), std::chrono::hours(1000)),
                 .help = "The measured time of each case. Without it: the scenario's, or drawn.",
                 .commands = {Soak}}),
          bound(&Settings::draw,
                {.name = "draw",
                 .help = "Draw the options that are not given from the seed: in a run, those of "
                         "the collector. A soak does so unless a scenario is named.",
                 .commands = {Run, Soak}}),
          bound(&Settings::keep_going, {.name = "keep-going",
                                        .help = "Go on after a case has failed.",
                                        .flag = true,
                                        .commands = {Soak}}),
      });
}

}  // namespace evaclab
