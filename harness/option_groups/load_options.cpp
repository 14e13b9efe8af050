#include <fmt/core.h>

#include <limits>

#include "harness/option_groups/groups.hpp"
#include "harness/options/config.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/strings.hpp"

namespace evaclab {
namespace {

constexpr std::uint64_t kMostThreads = 4096;
constexpr Duration kLongestRun = std::chrono::days(365);
constexpr double kLowestRate = 1e-3;

Value default_workload(const Config& config) {
  const std::vector<WorkloadType> all = available_workloads(config.choices());
  return all[all.size() > built_in_workloads().size() ? built_in_workloads().size() : 0].name;
}

std::optional<Value> default_duration(const Config& config) {
  if (config.given("ops")) return std::nullopt;
  return Duration(std::chrono::seconds(10));
}

std::optional<Value> default_warmup(const Config& config) {
  const auto& changes_over_time = config.workload().changes_over_time;
  const bool steady = !changes_over_time || !changes_over_time(config.parameters());
  if (steady && config.get<Mode>("mode") != Mode::None) return std::nullopt;
  return Duration(std::chrono::seconds(1));
}

Value default_rate(const Config& config) {
  return config.workload().default_rate(config.parameters());
}

void check_rate(const std::string& text) {
  const auto rate = std::get<double>(Domain{0.0}.parse(text));
  if (rate != 0 && rate < kLowestRate) {
    throw UsageError(fmt::format("an open loop needs a rate of at least {}", kLowestRate));
  }
}

OptionGroup load_group() {
  return {
      "Load",
      {{.name = "workload",
        .placeholder = "NAME",
        .fallback = Default("extremem, or the plugin's first", default_workload),
        .help = "What the mutator threads do. `evaclab list workloads` has the names."},
       {.name = "plugin",
        .placeholder = "FILE.so",
        .help = "Load more workloads and policies. In a scenario, the path is relative to the "
                "scenario's file.",
        .repeats = true,
        .commands = {Command::Run, Command::Compare, Command::Search, Command::Soak,
                     Command::List}},
       {.name = "param",
        .placeholder = "NAME=VALUE",
        .help = "Set a parameter of the workload.",
        .repeats = true,
        .check_text = split_assignment},
       {.name = "threads",
        .placeholder = "N",
        .domain = Domain::count(1, kMostThreads),
        .fallback = Default(std::uint64_t{1}),
        .help = "Mutator threads."},
       {.name = "rate",
        .placeholder = "OPS",
        .domain = Domain::number(0, 1e9),
        .fallback = Default("the workload's", default_rate),
        .help =
            "Requests a second, over all threads, on a fixed schedule (open loop). With 0, each "
            "thread starts a request as soon as its last one ends (closed loop).",
        .check_text = check_rate},
       {.name = "duration",
        .placeholder = "T",
        .domain = Domain::time(std::chrono::milliseconds(1), kLongestRun),
        .fallback = Default("10s", default_duration),
        .help = "Length of the measured window; for soak, of all runs together.",
        .excludes = "ops"},
       {.name = "ops",
        .placeholder = "N",
        .domain = Domain::count(1, 1'000'000'000'000'000),
        .help = "Measure this many requests, over all threads, instead of a duration.",
        .excludes = "duration"},
       {.name = "warmup",
        .placeholder = "T",
        .domain = Domain::time({}, kLongestRun),
        .fallback = Default("until the heap has settled, 1s to 20s; 1s with a schedule, a leak or "
                            "--mode none",
                            default_warmup),
        .help = "Unmeasured load between set-up and the measured window."},
       {.name = "seed",
        .placeholder = "N",
        .domain = Domain::count(0, std::numeric_limits<std::uint64_t>::max()),
        .fallback = Default(std::uint64_t{1}),
        .help = "Seeds the workload, injected faults and the simulated scheduler."}}};
}

}  // namespace

std::vector<OptionGroup> load_option_groups() { return {load_group()}; }

}  // namespace evaclab
