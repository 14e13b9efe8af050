#include "heap/space/free_set.hpp"

#include <algorithm>
#include <bit>

#include "heap/base/check.hpp"

namespace evaclab {
namespace {

constexpr std::size_t kRegionsPerWord = 64;
/// With more, a short run of them is nearly always left.
constexpr RegionCount kFewFreeRegions{64};

constexpr Generation generation_of(Stream stream) {
  return stream == Stream::Old ? Generation::Old : Generation::Young;
}

}  // namespace

FreeSet::FreeSet(RegionTable& regions)
    : regions_(regions), free_bits_(regions.id_limit() / kRegionsPerWord + 1) {
  for (const Region& region : regions.all()) set_free(region.id, true);
}

RegionCount FreeSet::free_regions() const {
  return regions_.count() - in_use_[Generation::Young] - in_use_[Generation::Old];
}

RegionCount FreeSet::free_regions(Generation generation) const {
  return capacity(generation) - in_use_[generation];
}

RegionCount FreeSet::largest_free_run() const {
  RegionCount largest;
  for (const auto run : free_runs()) largest = std::max(largest, RegionCount(run.size()));
  return largest;
}

Words FreeSet::remainder(Stream stream) const {
  return open_[stream] != nullptr ? open_[stream]->remainder() : Words(0);
}

RegionCount FreeSet::capacity(Generation generation) const {
  const RegionCount old = std::clamp(old_capacity_, in_use_[Generation::Old],
                                     regions_.count() - in_use_[Generation::Young]);
  return generation == Generation::Old ? old : regions_.count() - old;
}

GenerationSnapshot FreeSet::snapshot(Generation generation) const {
  const RegionSize size = regions_.region_size();
  const bool old = generation == Generation::Old;
  const Bytes open = to_bytes(old ? remainder(Stream::Old)
                                  : remainder(Stream::Mutator) + remainder(Stream::Survivor));
  return {.capacity = capacity(generation),
          .regions = in_use_[generation],
          .free_regions = free_regions(generation),
          .used = size * in_use_[generation] - open,
          .available = size * free_regions(generation) + (old ? open : Bytes(0))};
}

Words FreeSet::tail_lost_by(Stream stream, Words least) const {
  const Words open = remainder(stream);
  return least <= open ? Words(0) : std::min(open, regions_.region_size().words() - least);
}

FreeSet::Piece FreeSet::carve(Stream stream, Words least, Words wanted, bool may_open_region) {
  const Words open = remainder(stream);
  if (least <= open) {
    const WordRange words(open_[stream]->top, std::min(wanted, open).count());
    open_[stream]->top += words.size();
    // New objects must not be born old.
    open_[stream]->age = Age(0);
    return {words, Words(0)};
  }
  if (!may_open_region || free_regions().is_zero()) return {};
  Region& region = next_free(stream);
  occupy(region, generation_of(stream), std::min(wanted, regions_.region_size().words()));
  offer(stream, region);
  return {region.contents(), std::min(open, region.remainder())};
}

WordRange FreeSet::carve_humongous(Words size) {
  const RegionCount wanted = regions_.region_size().ceil(to_bytes(size));
  for (const auto run : free_runs()) {
    if (RegionCount(run.size()) < wanted) continue;
    occupy(run.front(), Generation::Young, size);
    return run.front().contents();
  }
  return {};
}

void FreeSet::occupy(Region& region, Generation generation, Words size) {
  region.top = region.bottom + size.count();
  for (Region& part : regions_.span_of(region)) {
    check(part.kind == RegionKind::Free, "regions-add-up: a region was handed out twice");
    part.kind = RegionKind::HumongousRest;
    label(part, generation);
    set_free(part.id, false);
    platform::unpoison(part.bottom, regions_.region_size().bytes());
  }
  region.kind = region.top > region.end ? RegionKind::HumongousStart : RegionKind::Regular;
}

void FreeSet::release(Region& region) {
  if (region.kind == RegionKind::HumongousStart) humongous_objects_die_ = true;
  close(region);
  for (Region& part : regions_.span_of(region)) {
    in_use_[part.generation] -= RegionCount(1);
    part = {.id = part.id,
            .bottom = part.bottom,
            .end = part.end,
            .top = part.bottom,
            .mark_top = part.bottom,
            .watermark = part.bottom};
    regions_.flags(part.id) = {};
    set_free(part.id, true);
    platform::poison(part.bottom, regions_.region_size().bytes());
  }
}

void FreeSet::promote(Region& region) {
  close(region);
  old_capacity_ = capacity(Generation::Old) + RegionCount(regions_.span_of(region).size());
  for (Region& part : regions_.span_of(region)) {
    in_use_[Generation::Young] -= RegionCount(1);
    label(part, Generation::Old);
  }
}

void FreeSet::offer(Stream stream, Region& region) {
  if (region.remainder() > remainder(stream)) open_[stream] = &region;
}

void FreeSet::close(const Region& region) {
  for (Region*& open : open_.values) {
    if (open == &region) open = nullptr;
  }
}

std::vector<std::span<Region>> FreeSet::free_runs() const {
  std::vector<std::span<Region>> runs;
  // The bit after the last region's is clear, so every run ends.
  Region* first = nullptr;
  for (std::size_t word = 0; word < free_bits_.size(); ++word) {
    const std::uint64_t follows_free = free_bits_[word] << 1U | (first != nullptr ? 1U : 0U);
    for (std::uint64_t edges = free_bits_[word] ^ follows_free; edges != 0; edges &= edges - 1) {
      const auto index = word * kRegionsPerWord + static_cast<std::size_t>(std::countr_zero(edges));
      if (first == nullptr) {
        first = &regions_[static_cast<RegionId>(index)];
      } else {
        runs.emplace_back(first, index - index_of(first->id));
        first = nullptr;
      }
    }
  }
  return runs;
}

Region& FreeSet::next_free(Stream stream) {
  if (humongous_objects_die_ && free_regions() <= kFewFreeRegions) {
    return std::ranges::min(free_runs(), {}, [](const auto run) { return run.size(); }).front();
  }
  // Rising addresses let the processor prefetch from one TLAB into the next.
  return stream == Stream::Mutator ? lowest_free() : highest_free();
}

Region& FreeSet::lowest_free() {
  std::size_t word = 0;
  while (free_bits_[word] == 0) ++word;
  const auto bit = static_cast<std::size_t>(std::countr_zero(free_bits_[word]));
  return regions_[static_cast<RegionId>(word * kRegionsPerWord + bit)];
}

Region& FreeSet::highest_free() {
  std::size_t word = free_bits_.size() - 1;
  while (free_bits_[word] == 0) --word;
  const auto above = static_cast<std::size_t>(std::countl_zero(free_bits_[word]));
  return regions_[static_cast<RegionId>((word + 1) * kRegionsPerWord - 1 - above)];
}

void FreeSet::set_free(RegionId id, bool free) {
  const std::uint64_t mask = std::uint64_t{1} << index_of(id) % kRegionsPerWord;
  std::uint64_t& word = free_bits_[index_of(id) / kRegionsPerWord];
  word = free ? word | mask : word & ~mask;
}

void FreeSet::label(Region& region, Generation generation) {
  region.generation = generation;
  in_use_[generation] += RegionCount(1);
  regions_.flags(region.id) = {.young = generation == Generation::Young,
                               .old = generation == Generation::Old};
}

}  // namespace evaclab
