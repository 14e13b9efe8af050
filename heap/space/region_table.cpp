#include "heap/space/region_table.hpp"

#include "heap/base/check.hpp"

namespace evaclab {
namespace {

RegionCount usable_regions(const HeapSettings& settings) {
  // Null takes the first region, and the end of the last one must still fit a reference.
  const RegionSize size = settings.region_size;
  const RegionCount count =
      std::min(size.floor(settings.size), size.floor(kLargestHeap) - RegionCount(2));
  check(std::has_single_bit(size.bytes().count()) && size.bytes() >= kSmallestRegion &&
            size.bytes() <= kLargestRegion && count >= kFewestRegions && count <= kMostRegions,
        "the heap's size and region size are out of range");
  return count;
}

}  // namespace

RegionTable::RegionTable(const HeapSettings& settings)
    : region_size_(settings.region_size),
      regions_(usable_regions(settings).count() + 1),
      flags_(regions_.size()),
      memory_(extent(), kLargestHeap) {
  for (std::size_t index = 0; index < regions_.size(); ++index) {
    Region& region = regions_[index];
    region.id = static_cast<RegionId>(index);
    region.bottom = memory_.as<HeapWord>() + (region_size_.words() * index).count();
    region.end = region.bottom + region_size_.words().count();
    region.top = region.mark_top = region.watermark = region.bottom;
  }
  memory_.prefer_huge_pages();
  memory_.guard(region_size_.bytes());
  memory_.touch(region_size_.bytes(), region_size_ * count());
  platform::poison(all().front().bottom, region_size_ * count());
}

std::span<Region> RegionTable::span_of(const Region& region) {
  return std::span(regions_).subspan(
      index_of(region.id), std::max(RegionCount(1), region_size_.ceil(region.used())).count());
}

RegionCount RegionTable::span(Generation generation) const {
  const auto belongs = [&](const Region& region) {
    return region.kind != RegionKind::Free && region.generation == generation;
  };
  const auto lowest = std::ranges::find_if(regions_, belongs);
  const auto past_highest = std::find_if(regions_.rbegin(), regions_.rend(), belongs).base();
  return RegionCount(lowest < past_highest ? static_cast<std::size_t>(past_highest - lowest) : 0);
}

RegionSample RegionTable::sample(const Region& region) const {
  const Bytes whole = region_size_.bytes();
  const bool continues = region.kind == RegionKind::HumongousRest;
  return {.kind = region.kind,
          .generation = region.generation,
          .in_collection_set = in_collection_set(region),
          .age = region.age,
          .used = continues ? whole : std::min(region.used(), whole),
          .live = continues ? whole : std::min(region.live, whole),
          .tlabs = region.tlabs,
          .gclabs = region.gclabs,
          .plabs = region.plabs};
}

}  // namespace evaclab
