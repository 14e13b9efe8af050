#include <fmt/core.h>

#include "harness/option_groups/groups.hpp"
#include "harness/options/config.hpp"
#include "harness/options/host.hpp"
#include "harness/text/errors.hpp"
#include "policies/settings.hpp"

namespace evaclab {
namespace {

constexpr std::uint64_t kMostGcThreads = 256;

std::uint64_t machine_cores(const Config& config) {
  return config.get<bool>("simulate") ? config.get<std::uint64_t>("cores") : host_cores();
}

/// Mutators often sleep, and one worker cannot keep up with many that do not. Shenandoah too takes
/// a quarter of the cores.
Value concurrent_workers(const Config& config) {
  const std::uint64_t cores = machine_cores(config);
  const std::uint64_t free = cores - std::min(cores, config.get<std::uint64_t>("threads"));
  return std::min(std::max(free, (cores + 3) / 4), kMostGcThreads);
}

Value parallel_workers(const Config& config) {
  // All passive work is in pauses, so --gc-threads could mean nothing else.
  if (config.get<Heuristic>("heuristic") == Heuristic::Passive && config.given("gc-threads")) {
    return config.get<std::uint64_t>("gc-threads");
  }
  return std::min(machine_cores(config), kMostGcThreads);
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
        .fallback = Default("the cores that mutators leave free, and at least a quarter of all",
                            concurrent_workers),
        .help = "Collector workers beside running mutators.",
        .idle = idle_without_collector},
       {.name = "parallel-gc-threads",
        .placeholder = "N",
        .domain = Domain::count(1, kMostGcThreads),
        .fallback = Default("the cores; if passive, a given --gc-threads", parallel_workers),
        .help = "Collector workers in degenerated, full and other long pauses.",
        .idle = idle_without_collector}},
      check_region_count};
}

}  // namespace

std::vector<OptionGroup> heap_option_groups() { return {heap_group()}; }

HeapSettings heap_settings(const Config& config) {
  return {.size = config.get<Bytes>("heap"),
          .region_size = RegionSize(config.get<Bytes>("region-size")),
          .mode = config.get<Mode>("mode"),
          .gc_threads = static_cast<unsigned>(config.get<std::uint64_t>("gc-threads")),
          .parallel_gc_threads =
              static_cast<unsigned>(config.get<std::uint64_t>("parallel-gc-threads")),
          .census = config.get<CensusPoint>("census"),
          .verify = config.get<bool>("verify"),
          .faults = fault_rates(config),
          .seed = config.get<std::uint64_t>("seed")};
}

}  // namespace evaclab
