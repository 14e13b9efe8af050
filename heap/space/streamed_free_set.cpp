#include "heap/space/streamed_free_set.hpp"

#include <algorithm>

namespace evaclab {
namespace {

/// With more, a short run of them is nearly always left.
constexpr RegionCount kFewFreeRegions{64};

}  // namespace

GenerationSnapshot StreamedFreeSet::snapshot(Generation generation) const {
  const RegionSize size = regions.region_size();
  const bool old = generation == Generation::Old;
  const Bytes open = to_bytes(old ? remainder(Stream::Old)
                                  : remainder(Stream::Mutator) + remainder(Stream::Survivor));
  return {.capacity = capacity(generation),
          .regions = in_use(generation),
          .free_regions = free_regions(generation),
          .used = size * in_use(generation) - open,
          .available = size * free_regions(generation) + (old ? open : Bytes(0))};
}

Bytes StreamedFreeSet::mutator_available() const {
  return regions.region_size() * mutator_regions(Urgency::Normal) +
         to_bytes(remainder(Stream::Mutator));
}

WordRange StreamedFreeSet::carve_for_mutator(Words least, Words wanted, Urgency urgency) {
  const RegionCount needed = regions.region_size().ceil(to_bytes(least));
  const bool may_open = needed <= mutator_regions(urgency);
  if (needed <= RegionCount(1)) return carve(Stream::Mutator, least, wanted, may_open).words;
  return may_open ? carve_humongous(empty(), least) : WordRange();
}

FreeSet::Piece StreamedFreeSet::carve_for_copies(Account account, Words least, Words wanted) {
  const Stream stream = account == Account::Young ? Stream::Survivor : Stream::Old;
  if (!ledger_.may_overflow(account)) {
    const Words open = remainder(stream);
    const Words lost_tail =
        least <= open ? Words(0) : std::min(open, regions.region_size().words() - least);
    wanted = std::min(wanted, ledger_.unclaimed_words(account).minus_or_zero(lost_tail));
    if (wanted < least) return {};
  }
  return carve(stream, least, wanted, !free_regions(destination_of(account)).is_zero());
}

void StreamedFreeSet::close(const Region& region) {
  std::ranges::replace(open_.values, &region, nullptr);
}

bool StreamedFreeSet::may_collect(const Region& region) const {
  // The rest of old's open region counts as available, so no plan may take it away.
  return !region.grew_since_marking() && open_[Stream::Old] != &region;
}

void StreamedFreeSet::reserve_for(const EvacuationPlan& plan) {
  reserve_in_use_ = !plan.collection_set.empty();
}

void StreamedFreeSet::note_compacted(Region& region) {
  offer(region.generation == Generation::Old ? Stream::Old : Stream::Mutator, region);
}

void StreamedFreeSet::resize(const SizingPlan& plan) {
  set_old_capacity(plan.old_capacity);
  standing_reserve_ = regions.region_size().ceil(plan.evacuation_reserve);
}

void StreamedFreeSet::note_released(const Region& region) {
  if (region.kind == RegionKind::HumongousStart) humongous_objects_die_ = true;
}

Words StreamedFreeSet::remainder(Stream stream) const {
  return open_[stream] != nullptr ? open_[stream]->remainder() : Words(0);
}

RegionCount StreamedFreeSet::mutator_regions(Urgency urgency) const {
  if (urgency == Urgency::LastResort) return free_regions();
  RegionCount withheld = reserve_in_use_ ? RegionCount(0) : standing_reserve_;
  if (ledger_.is_open()) {
    // Copies fill their open region before they take another.
    withheld = regions.region_size().ceil(
        ledger_[Account::Young].unclaimed.minus_or_zero(to_bytes(remainder(Stream::Survivor))));
  }
  return free_regions(Generation::Young).minus_or_zero(withheld);
}

FreeSet::Piece StreamedFreeSet::carve(Stream stream, Words least, Words wanted,
                                      bool may_open_region) {
  const Words open = remainder(stream);
  if (least <= open) {
    // New objects must not be born old.
    open_[stream]->age = Age(0);
    return {extend(*open_[stream], wanted), Words(0)};
  }
  if (!may_open_region || free_regions().is_zero()) return {};
  Region& region = next_free(stream);
  occupy(region, stream == Stream::Old ? Generation::Old : Generation::Young,
         std::min(wanted, regions.region_size().words()));
  offer(stream, region);
  return {region.contents(), std::min(open, region.remainder())};
}

Region& StreamedFreeSet::next_free(Stream stream) {
  if (humongous_objects_die_ && free_regions() <= kFewFreeRegions) {
    return regions[empty().shortest_run()];
  }
  // Rising addresses let the processor prefetch from one TLAB into the next.
  return regions[empty().first(stream == Stream::Mutator ? From::Bottom : From::Top).value()];
}

void StreamedFreeSet::offer(Stream stream, Region& region) {
  if (region.remainder() > remainder(stream)) open_[stream] = &region;
}

}  // namespace evaclab
