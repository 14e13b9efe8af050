#include "heap/space/free_set.hpp"

#include <algorithm>

#include "heap/base/check.hpp"

namespace evaclab {

FreeSet::FreeSet(RegionTable& table) : regions(table), empty_(table.id_limit()) {
  empty_.add(table.all().front().id, table.count());
}

RegionCount FreeSet::free_regions(Generation generation) const {
  return capacity(generation) - in_use_[generation];
}

RegionCount FreeSet::capacity(Generation generation) const {
  const RegionCount old = std::clamp(old_capacity_, in_use_[Generation::Old],
                                     regions.count() - in_use_[Generation::Young]);
  return generation == Generation::Old ? old : regions.count() - old;
}

WordRange FreeSet::extend(Region& region, Words wanted) {
  const WordRange words(region.top, std::min(wanted, region.remainder()).count());
  region.top += words.size();
  tails_[region.generation] -= Words(words.size());
  return words;
}

WordRange FreeSet::carve_humongous(const RegionRuns& runs, Words size) {
  const std::optional<RegionId> first = runs.lowest_run(regions.region_size().ceil(to_bytes(size)));
  if (!first) return {};
  occupy(regions[*first], Generation::Young, size);
  return regions[*first].contents();
}

void FreeSet::occupy(Region& region, Generation generation, Words size) {
  region.top = region.bottom + size.count();
  const std::span<Region> parts = regions.span_of(region);
  for (Region& part : parts) {
    check(part.kind == RegionKind::Free, "regions-add-up: a region was handed out twice");
    part.kind = RegionKind::HumongousRest;
    label(part, generation);
    platform::unpoison(part.bottom, regions.region_size().bytes());
  }
  empty_.remove(region.id, RegionCount(parts.size()));
  region.kind = region.top > region.end ? RegionKind::HumongousStart : RegionKind::Regular;
  tails_[generation] += region.tail();
  for (const Region& part : parts) note_occupied(part);
}

void FreeSet::release(Region& region) {
  close(region);
  const Generation generation = region.generation;
  const std::span<Region> parts = regions.span_of(region);
  tails_[generation] -= region.tail();
  in_use_[generation] -= RegionCount(parts.size());
  empty_.add(region.id, RegionCount(parts.size()));
  for (Region& part : parts) {
    note_released(part);
    part = {.id = part.id,
            .bottom = part.bottom,
            .end = part.end,
            .top = part.bottom,
            .mark_top = part.bottom,
            .watermark = part.bottom};
    regions.flags(part.id) = {};
    platform::poison(part.bottom, regions.region_size().bytes());
  }
}

void FreeSet::promote(Region& region) {
  close(region);
  old_capacity_ = capacity(Generation::Old) + RegionCount(regions.span_of(region).size());
  tails_[Generation::Young] -= region.tail();
  tails_[Generation::Old] += region.tail();
  for (Region& part : regions.span_of(region)) {
    in_use_[Generation::Young] -= RegionCount(1);
    label(part, Generation::Old);
  }
}

void FreeSet::label(Region& region, Generation generation) {
  region.generation = generation;
  in_use_[generation] += RegionCount(1);
  regions.flags(region.id) = {.young = generation == Generation::Young,
                              .old = generation == Generation::Old};
}

}  // namespace evaclab
