#include <fmt/core.h>

#include <limits>

#include "harness/option_groups/groups.hpp"
#include "harness/options/config.hpp"
#include "harness/options/host.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/strings.hpp"

namespace evaclab {
namespace {

constexpr std::uint64_t kMostThreads = 4096;
constexpr std::uint64_t kMostGcThreads = 256;
constexpr Duration kLongestRun = std::chrono::days(365);
constexpr double kLowestRate = 1e-3;

Value default_workload(const Config& config) {
  return available_workloads(config.choices())
      .at(config.given("plugin") ? built_in_workloads().size() : 0)
      .name;
}

std::optional<Value> default_duration(const Config& config) {
  if (config.given("ops")) return std::nullopt;
  return Duration(std::chrono::seconds(10));
}

Value free_cores(const Config& config) {
  const std::uint64_t cores =
      config.get<bool>("simulate") ? config.get<std::uint64_t>("cores") : host_cores();
  const auto mutators = config.get<std::uint64_t>("threads");
  return cores > mutators ? std::min(cores - mutators, kMostGcThreads) : 1;
}

void check_rate(const std::string& text) {
  const auto rate = std::get<double>(Domain{0.0}.parse(text));
  if (rate != 0 && rate < kLowestRate) {
    throw UsageError(fmt::format("an open loop needs a rate of at least {}", kLowestRate));
  }
}

void check_region_size(const std::string& text) {
  const auto size = std::get<Bytes>(Domain{Bytes()}.parse(text));
  if (!std::has_single_bit(size.count())) {
    throw UsageError(fmt::format("{} is not a power of two; the nearest are {} and {}", text,
                                 spell(Bytes(std::bit_floor(size.count()))),
                                 spell(Bytes(std::bit_ceil(size.count())))));
  }
}

void check_region_count(const Config& config) {
  const auto heap = config.get<Bytes>("heap");
  const RegionSize region(config.get<Bytes>("region-size"));
  const RegionCount regions = region.floor(heap);
  if (regions < kFewestRegions || regions > kMostRegions) {
    throw UsageError(fmt::format(
        "--heap {} holds {} regions of --region-size {}, but needs {} to {}", spell(heap),
        regions.count(), spell(region.bytes()), kFewestRegions.count(), kMostRegions.count()));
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
        .help = "Load more workloads. In a scenario, the path is relative to the scenario's file.",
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
        .fallback = Default("the workload's",
                            [](const Config& config) {
                              return Value(config.workload().default_rate(config.parameters()));
                            }),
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
        .fallback = Default(Duration(std::chrono::seconds(1))),
        .help = "Unmeasured load between set-up and the measured window."},
       {.name = "seed",
        .placeholder = "N",
        .domain = Domain::count(0, std::numeric_limits<std::uint64_t>::max()),
        .fallback = Default(std::uint64_t{1}),
        .help = "Seeds the workload, injected faults and the simulated scheduler."}}};
}

OptionGroup heap_group() {
  return {
      "Heap",
      {{.name = "heap",
        .placeholder = "SIZE",
        .domain = Domain::size(256_KiB, kLargestHeap),
        .fallback = Default(1_GiB),
        .help = "Size of the managed heap, rounded down to whole regions. All of it is touched "
                "before the run."},
       {.name = "region-size",
        .placeholder = "SIZE",
        .domain = Domain::size(kSmallestRegion, kLargestRegion),
        .fallback = Default("about 1/2048 of the heap; at least 256k in heaps from 16m",
                            [](const Config& config) {
                              return Value(default_region_size(config.get<Bytes>("heap")).bytes());
                            }),
        .help = "A power of two.",
        .check_text = check_region_size},
       {.name = "mode",
        .domain = Domain::one_of<Mode>(),
        .fallback = Default(std::string(name_of(Mode::Generational))),
        .help = "Two generations, one, or no collection at all, which needs a heap as large as "
                "everything that is allocated."},
       {.name = "gc-threads",
        .placeholder = "N",
        .domain = Domain::count(1, kMostGcThreads),
        .fallback = Default("the cores that mutators leave free, at least 1", free_cores),
        .help = "Collector workers.",
        .idle =
            [](const Config& config) {
              return config.get<Mode>("mode") == Mode::None ? "with --mode none" : "";
            }}},
      check_region_count};
}

}  // namespace

std::vector<OptionGroup> load_option_groups() { return {load_group(), heap_group()}; }

HeapSettings heap_settings(const Config& config) {
  return {.size = config.get<Bytes>("heap"),
          .region_size = RegionSize(config.get<Bytes>("region-size")),
          .mode = config.get<Mode>("mode"),
          .gc_threads = static_cast<unsigned>(config.get<std::uint64_t>("gc-threads")),
          .census = config.get<CensusPoint>("census"),
          .verify = config.get<bool>("verify"),
          .faults = fault_rates(config),
          .seed = config.get<std::uint64_t>("seed")};
}

}  // namespace evaclab
