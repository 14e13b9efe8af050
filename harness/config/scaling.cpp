#include "harness/config/scaling.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/support/errors.hpp"

namespace evaclab {
namespace {

/// Objects keep their size, so the tails that they leave unused grow with the scale.
constexpr std::uint64_t kFewestObjectsInRegion = 16;
constexpr std::uint64_t kFewestObjectsInTlab = 64;
/// With fewer, each thread's own few objects would count for too much.
constexpr std::uint64_t kFewestLiveObjects = 1000;
constexpr std::uint64_t kFewestLiveObjectsOfThread = 50;

/// Empty if nothing is wrong with it.
std::string distortion_at(const Config& config, unsigned scale) {
  if (!config.workload().shrink)
    return config->workload + " cannot be scaled, as churn and cache can";
  for (const InjectedFault& injected : config->faults) {
    if (injected.fault >= Fault::YoungCopy && injected.fault <= Fault::OldCopy)
      return fmt::format("the fault {} is drawn for each object", name_of(injected.fault));
  }
  const Bytes region = config->region_size.bytes() / scale;
  if (region < kSmallestRegion)
    return fmt::format("regions would be smaller than {}", format_bytes(kSmallestRegion));
  Parameters parameters = config->parameters;
  const ShrunkLoad load = config.workload().shrink(parameters, scale);
  if (load.largest_object * kFewestObjectsInRegion > region) {
    return fmt::format("regions of {} would hold fewer than {} of its objects of {}",
                       format_bytes(region), kFewestObjectsInRegion,
                       format_bytes(load.largest_object));
  }
  if (load.live_objects <
      std::max(kFewestLiveObjects, kFewestLiveObjectsOfThread * config->threads))
    return fmt::format("it would keep only {} live", counted(load.live_objects, "object"));
  if (config->ops && *config->ops % load.thinning != 0)
    return fmt::format("--ops is no multiple of {}, which one request would stand for",
                       load.thinning);
  return "";
}

void require_unscaled(Metric metric, const std::string& asker) {
  if (!metric->full_size_only) return;
  throw UsageError(
      fmt::format("{} is on {}, which does not survive --scale", asker, metric.name()));
}

}  // namespace

Miniature miniature_of(const Config& config) {
  Miniature miniature{config->heap_settings(), config->parameters};
  const unsigned scale = config->scale;
  if (scale == 1) return miniature;
  const ShrunkLoad load = config.workload().shrink(miniature.parameters, scale);
  miniature.thinning = load.thinning;
  HeapSettings& heap = miniature.heap;
  heap.size = heap.size / scale;
  heap.region_size = RegionSize(heap.region_size.bytes() / scale);
  // A tail that ends a region's use at full size must do so here, or small objects would gather in
  // it.
  heap.smallest_lab =
      std::clamp(to_words(load.largest_object), heap.smallest_lab / scale, heap.smallest_lab);
  // This bounds TLABs, which would waste a good part of an object each. Policies size the others.
  heap.largest_lab = std::min(
      heap.region_size.words(),
      std::max(heap.largest_lab / scale, to_words(load.largest_object) * kFewestObjectsInTlab));
  return miniature;
}

unsigned largest_scale(const Config& config) {
  unsigned scale = 1;
  while (distortion_at(config, 2 * scale).empty()) scale *= 2;
  return scale;
}

void check_scale(const Config& config) {
  if (config->scale == 1) return;
  if (const std::string why = distortion_at(config, config->scale); !why.empty()) {
    throw UsageError(
        fmt::format("--scale {} would distort the load: {}. The largest that would do is {}",
                    config->scale, why, largest_scale(config)));
  }
  for (const Limit& limit : config->limits)
    require_unscaled(limit.metric, "the limit '" + limit.text + "'");
  if (config->metric) require_unscaled(*config->metric, "--metric");
}

}  // namespace evaclab
