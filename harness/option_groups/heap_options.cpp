#include <fmt/core.h>

#include "harness/option_groups/groups.hpp"
#include "harness/options/config.hpp"
#include "harness/options/host.hpp"
#include "harness/text/errors.hpp"

namespace evaclab {
namespace {

constexpr std::uint64_t kMostGcThreads = 256;

Value free_cores(const Config& config) {
  const std::uint64_t cores =
      config.get<bool>("simulate") ? config.get<std::uint64_t>("cores") : host_cores();
  const auto mutators = config.get<std::uint64_t>("threads");
  return cores > mutators ? std::min(cores - mutators, kMostGcThreads) : 1;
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
        .fallback = Default("the cores that mutators leave free, at least 1", free_cores),
        .help = "Collector workers.",
        .idle =
            [](const Config& config) {
              return config.get<Mode>("mode") == Mode::None ? "with --mode none" : "";
            }}},
      check_region_count};
}

}  // namespace

std::vector<OptionGroup> heap_option_groups() { return {heap_group()}; }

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
