#include "harness/measure/settling.hpp"
#include "harness/metrics/catalogue.hpp"
#include "harness/option_groups/groups.hpp"
#include "harness/options/config.hpp"
#include "harness/options/host.hpp"

namespace evaclab {
namespace {

Option steering(std::vector<Command> commands, Option option) {
  option.role = Role::Steering;
  option.commands = std::move(commands);
  return option;
}

Option steering_flag(std::vector<Command> commands, std::string name, std::string help) {
  return steering(
      std::move(commands),
      {.name = std::move(name), .domain = Domain::on_off(), .help = std::move(help), .flag = true});
}

/// Generous, since each run has its own watchdog and this only ends one in which that failed too.
std::optional<Value> default_timeout(const Config& config) {
  const std::optional<Duration> duration = config.find<Duration>("duration");
  if (!duration || config.get<bool>("simulate")) return Duration(std::chrono::hours(6));
  const Duration planned = *duration + config.find<Duration>("warmup").value_or(kLongestWarmUp);
  return Duration(2 * planned + std::chrono::minutes(10));
}

std::vector<Option> comparing_options() {
  using enum Command;
  return {
      steering({Compare, Search},
               {.name = "vary",
                .placeholder = "NAME=A,B",
                .help = "An arm for each value of an option or workload parameter; the first is "
                        "the baseline. Several make a grid; X:Y=1:2,3:4 varies two in step.",
                .repeats = true}),
      steering({Compare, Search},
               {.name = "runs",
                .placeholder = "N",
                .domain = Domain::count(1, 1000),
                .fallback = Default("10; 3 in a search",
                                    [](const Config&) { return std::optional<Value>(); }),
                .help = "Runs of each arm. In a search, the trials of a value at the edge, of "
                        "which a majority decides."}),
      steering({Compare, Report},
               {.name = "metric",
                .placeholder = "NAME",
                .help = "The metric that decides the verdict. Without it, the first with enough "
                        "events of: failures.evacuation, cycles.degenerated and gc.cpu if an "
                        "evacuation option is varied; ops.per-second in a closed loop; else "
                        "latency.p99, p50 and max.",
                .check_text = metric_named}),
      steering({Compare}, {.name = "margin",
                           .placeholder = "PERCENT",
                           .domain = Domain::number(0, 100),
                           .fallback = Default(5.0),
                           .help = "Arms are equivalent if they surely differ by less."}),
      steering_flag({Compare, Report}, "fail-on-worse",
                    "Exit 1 if an arm is worse than the baseline, or runs are missing."),
      steering({Search}, {.name = "find",
                          .domain = Domain::one_of({"rate", "heap"}),
                          .help = "The highest rate or the smallest heap that holds the limits."}),
      steering({Search}, {.name = "precision",
                          .placeholder = "PERCENT",
                          .domain = Domain::number(1, 100),
                          .fallback = Default(5.0),
                          .help = "How close to a failing value the answer must be."}),
  };
}

std::vector<Option> scheduling_options() {
  using enum Command;
  return {
      steering({Compare, Search},
               {.name = "out",
                .placeholder = "DIR",
                .help = "Keep each run's result here as it ends. The same command resumes, and "
                        "a higher --runs adds runs."}),
      steering_flag({Compare}, "emit-jobs",
                    "Measure nothing; print a command for each block of paired runs, for a "
                    "scheduler."),
      steering({Compare}, {.name = "block",
                           .placeholder = "N",
                           .domain = Domain::count(1, 1000),
                           .help = "Run only the Nth seed's runs, into --out."}),
      steering({Compare, Search, Soak},
               {.name = "jobs",
                .placeholder = "N",
                .domain = Domain::count(1, 512),
                .fallback =
                    Default("the cores", [](const Config&) { return std::uint64_t{host_cores()}; }),
                .help = "Simulated runs at a time.",
                .idle =
                    [](const Config& config) {
                      return config.get<bool>("simulate") ? "" : "without --simulate";
                    }}),
      steering({Compare, Search, Soak},
               {.name = "timeout",
                .placeholder = "T",
                .domain = Domain::time(std::chrono::milliseconds(1), std::chrono::hours(10'000)),
                .fallback = Default("twice a real, timed run plus 10m; else 6h", default_timeout),
                .help = "Real time after which a run is killed and counted as a hang."}),
  };
}

std::vector<Option> soak_options() {
  using enum Command;
  return {
      steering({Soak}, {.name = "cases",
                        .placeholder = "N",
                        .domain = Domain::count(1, 10'000),
                        .help = "Stop after this many cases."}),
      steering({Soak},
               {.name = "case-duration",
                .placeholder = "T",
                .domain = Domain::time(std::chrono::milliseconds(1), std::chrono::hours(1000)),
                .help = "The measured time of each case. Without it: the scenario's, or drawn."}),
      steering({Soak}, {.name = "draw",
                        .domain = Domain::on_off(),
                        .help = "Draw the options that are not given at random. On unless a "
                                "scenario is named."}),
      steering_flag({Soak}, "keep-going", "Go on after a case has failed."),
  };
}

std::vector<Option> table_options() {
  using enum Command;
  return {{.name = "csv",
           .placeholder = "FILE",
           .help = "A row for each run, with every metric.",
           .role = Role::Output,
           .commands = {Run, Compare, Search, Soak, Report}},
          {.name = "junit",
           .placeholder = "FILE",
           .help = "JUnit XML with a test case for each run.",
           .role = Role::Output,
           .commands = {Run, Compare, Soak, Report}}};
}

}  // namespace

std::vector<OptionGroup> experiment_option_groups() {
  return {{"Experiments", comparing_options()},
          {"Experiments", scheduling_options()},
          {"Soak", soak_options()},
          {"Output", table_options()}};
}

}  // namespace evaclab
