#include "heap/space/partitioned_free_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "heap/base/sabotage.hpp"

namespace evaclab {
namespace {

/// Mutators choose anew, this often and after each rebuild, from which end of the heap they search.
constexpr unsigned kRequestsPerChoice = 256;

Partition empty_partition(const RegionTable& table) {
  return {table.id_limit(), table.region_size()};
}

}  // namespace

PartitionedFreeSet::PartitionedFreeSet(RegionTable& table, Ledger& ledger, Words smallest_lab)
    : FreeSet(table),
      ledger_(ledger),
      smallest_lab_(smallest_lab),
      parts_{{empty_partition(table), empty_partition(table), empty_partition(table)}} {
  rebuild(Bytes(), Bytes());
}

GenerationSnapshot PartitionedFreeSet::snapshot(Generation generation) const {
  const RegionSize size = regions.region_size();
  return {.capacity = capacity(generation),
          .regions = in_use(generation),
          .free_regions = free_regions(generation),
          .used = size * in_use(generation) - to_bytes(tails(generation)),
          .available = size * free_regions(generation) + to_bytes(tails(generation))};
}

WordRange PartitionedFreeSet::carve_for_mutator(Words least, Words wanted, Urgency urgency) {
  const WordRange words = place_for_mutator(least, wanted);
  if (!words.empty() || urgency == Urgency::Normal) return words;
  rebuild(Bytes(), Bytes());
  return place_for_mutator(least, wanted);
}

WordRange PartitionedFreeSet::place_for_mutator(Words least, Words wanted) {
  const Partition& own = parts_[Purpose::Mutator];
  if (least > regions.region_size().words()) return carve_humongous(own.empty(), least);
  if (requests_until_choice_-- == 0) choose_mutator_end();
  const std::optional<RegionId> id = own.first_fit(search_from_[Purpose::Mutator], least);
  return id ? take(Purpose::Mutator, *id, wanted) : WordRange();
}

// The end with the longer stretch of used regions, so that the empty ones stay together.
void PartitionedFreeSet::choose_mutator_end() {
  requests_until_choice_ = kRequestsPerChoice;
  const Partition& own = parts_[Purpose::Mutator];
  if (own.empty().size().is_zero()) return;
  const auto stretch = [&](From end) {
    const auto [low, high] =
        std::minmax({own.first_fit(end).value(), own.empty().first(end).value()});
    return index_of(high) - index_of(low);
  };
  search_from_[Purpose::Mutator] =
      stretch(From::Bottom) > stretch(From::Top) ? From::Bottom : From::Top;
}

FreeSet::Piece PartitionedFreeSet::carve_for_copies(Account account, Words least, Words wanted) {
  if (account == Account::Promotion) wanted = std::min(wanted, ledger_.unclaimed_words(account));
  if (wanted < least) return {};
  const Purpose purpose = account == Account::Young ? Purpose::Collector : Purpose::OldCollector;
  std::optional<RegionId> id = region_for_copy(purpose, least);
  if (!id) id = overflow(purpose);
  if (!id) return {};
  const WordRange words = take(purpose, *id, wanted);
  // An old region may be collected before it is marked again.
  if (purpose == Purpose::OldCollector) regions[*id].live += Bytes(words.size_bytes());
  return {words, Words()};
}

std::optional<RegionId> PartitionedFreeSet::region_for_copy(Purpose purpose, Words least) {
  Partition& own = parts_[purpose];
  const From end = search_from_[purpose];
  const std::optional<RegionId> fit = own.first_tail(end, least);
  // A short tail that the search has passed over is given up until the next rebuild.
  while (const std::optional<RegionId> missed = own.first_tail_below(end, shortest_kept_tail_)) {
    if (fit && !comes_before(*missed, *fit, end)) break;
    own.set_room(*missed, Words());
  }
  return fit ? fit : own.empty().first(end);
}

std::optional<RegionId> PartitionedFreeSet::overflow(Purpose purpose) {
  const std::optional<RegionId> id = parts_[Purpose::Mutator].empty().first(From::Top);
  if (!may_overflow_ || !id) return std::nullopt;
  if (purpose == Purpose::OldCollector) {
    if (capacity(Generation::Old) >= old_limit_) return std::nullopt;
    set_old_capacity(capacity(Generation::Old) + RegionCount(1));
  }
  return id;
}

WordRange PartitionedFreeSet::take(Purpose purpose, RegionId id, Words wanted) {
  Region& region = regions[id];
  WordRange words;
  if (region.kind == RegionKind::Free) {
    occupy(region, purpose == Purpose::OldCollector ? Generation::Old : Generation::Young,
           std::min(wanted, region.remainder()));
    words = region.contents();
  } else {
    words = extend(region, wanted);
  }
  parts_[purpose].set_room(id, usable_room(region));
  return words;
}

void PartitionedFreeSet::close(const Region& region) {
  for (Partition& part : parts_.values) part.set_room(region.id, Words());
}

void PartitionedFreeSet::note_released(const Region& region) {
  assign(region.id, region.generation == Generation::Old ? Purpose::OldCollector : Purpose::Mutator,
         regions.region_size().words());
}

bool PartitionedFreeSet::may_collect(const Region& region) const {
  return region.kind == RegionKind::Regular || !region.grew_since_marking();
}

void PartitionedFreeSet::reserve_for(const EvacuationPlan& plan) {
  Bytes promoted_tails;
  for (const RegionId id : plan.promote_in_place)
    promoted_tails += to_bytes(usable_room(regions[id]));
  if (ledger_.is_open()) {
    ledger_.allow_overflow();
    ledger_.raise(Account::Promotion, promoted_tails);
  }
  may_overflow_ = plan.overflow;
  shortest_kept_tail_ = to_words(plan.shortest_kept_tail);
  rebuild(plan.budgets[Account::Young],
          std::min(plan.budgets[Account::Old] + plan.budgets[Account::Promotion] + promoted_tails,
                   snapshot(Generation::Old).available));
}

// What the cycle will free makes up for it.
void PartitionedFreeSet::end_copying(RegionCount collected) {
  const auto hand_over = [&](Purpose from, const auto& next) {
    for (; !collected.is_zero() && next(parts_[from]); collected -= RegionCount(1)) {
      const RegionId id = next(parts_[from]).value();
      assign(id, Purpose::Mutator, parts_[from].room_in(id));
    }
  };
  const auto next_empty = [](const Partition& part) { return part.empty().first(From::Bottom); };
  hand_over(Purpose::Collector, next_empty);
  hand_over(Purpose::OldCollector, next_empty);
  hand_over(Purpose::Collector,
            [](const Partition& part) { return part.first_tail(From::Bottom); });
  set_old_capacity(in_use(Generation::Old) + parts_[Purpose::OldCollector].empty().size());
}

void PartitionedFreeSet::resize(const SizingPlan& plan) {
  old_limit_ = plan.old_limit;
  set_old_capacity(plan.old_capacity);
  if (plan.reserves_at_once) rebuild(plan.evacuation_reserve, snapshot(Generation::Old).available);
}

void PartitionedFreeSet::rebuild(Bytes young_reserve, Bytes old_reserve) {
  Words for_young =
      to_words(std::min(young_reserve, regions.region_size() * free_regions(Generation::Young)));
  Words for_old = to_words(old_reserve);
  for (const Region& region : regions.all()) {
    if (region.is(Generation::Old)) for_old = for_old.minus_or_zero(usable_room(region));
  }
  // Tails that are too short to use are no reason for more than old's empty regions.
  for_old = std::min(for_old, to_words(regions.region_size() * free_regions(Generation::Old)));
  for (const Region& region : std::views::reverse(regions.all())) {
    const Words room = usable_room(region);
    Purpose purpose = Purpose::Mutator;
    if (region.is(Generation::Old)) {
      purpose = Purpose::OldCollector;
    } else if (region.kind == RegionKind::Free && !for_old.is_zero()) {
      purpose = Purpose::OldCollector;
      for_old = for_old.minus_or_zero(room);
    } else if (!for_young.is_zero()) {
      purpose = Purpose::Collector;
      for_young = for_young.minus_or_zero(room);
    }
    assign(region.id, purpose, room);
  }
  set_old_capacity(in_use(Generation::Old) + parts_[Purpose::OldCollector].empty().size());
  choose_old_end();
  requests_until_choice_ = 0;
}

// It starts where there is less space, so that the partition draws together.
void PartitionedFreeSet::choose_old_end() {
  const Partition& old = parts_[Purpose::OldCollector];
  if (old.room().is_zero()) return;
  const std::size_t lowest = index_of(old.first_fit(From::Bottom).value());
  const std::size_t middle = (lowest + index_of(old.first_fit(From::Top).value())) / 2;
  Words lower_half;
  for (std::size_t index = lowest; index < middle; ++index) {
    lower_half += old.room_in(static_cast<RegionId>(index));
  }
  search_from_[Purpose::OldCollector] = lower_half * 2 < old.room() ? From::Bottom : From::Top;
}

Words PartitionedFreeSet::usable_room(const Region& region) const {
  if (region.kind == RegionKind::Free) return region.remainder();
  const bool condemned = regions.in_collection_set(region) && !sabotaged(Protection::ClosedTails);
  return condemned || region.tail() < smallest_lab_ ? Words() : region.tail();
}

void PartitionedFreeSet::assign(RegionId id, Purpose purpose, Words room) {
  for (const Purpose each : all_of<Purpose>()) {
    parts_[each].set_room(id, each == purpose ? room : Words());
  }
}

std::string PartitionedFreeSet::inconsistency() const {
  EnumMap<Generation, Words> found_tails;
  for (const Region& region : regions.all()) {
    found_tails[region.generation] += region.tail();
    const auto holds = [&](Purpose purpose) {
      return !parts_[purpose].room_in(region.id).is_zero();
    };
    const auto holders = std::ranges::count_if(all_of<Purpose>(), holds);
    const bool is_empty = region.kind == RegionKind::Free;
    const auto has_its_room = [&](Purpose purpose) {
      return !holds(purpose) || parts_[purpose].room_in(region.id) == usable_room(region);
    };
    if (holders > 1 || (is_empty && holders == 0) ||
        !std::ranges::all_of(all_of<Purpose>(), has_its_room) ||
        (!is_empty && holders == 1 && holds(Purpose::OldCollector) != region.is(Generation::Old))) {
      return fmt::format(
          "region {} is not in the partition that it should be, with the room it has",
          index_of(region.id));
    }
  }
  const auto adds_up = [&](Generation each) { return found_tails[each] == tails(each); };
  return std::ranges::all_of(all_of<Generation>(), adds_up) ? "" : "the tails do not add up";
}

}  // namespace evaclab
