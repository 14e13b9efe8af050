#include "heap/phases/compaction.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "heap/phases/each_work.hpp"
#include "heap/phases/walks.hpp"

namespace evaclab {
namespace {

/// Each lane leaves one region partly filled, so a small heap gets few.
constexpr RegionCount kFewestRegionsPerLane{32};

Ref moved_down(Ref ref, Words shift) { return static_cast<Ref>(index_of(ref) - shift.count()); }

}  // namespace

Compaction::Compaction(Space& space, unsigned workers, Age tenuring_threshold)
    : space_(space),
      map_(space.regions.map()),
      tenuring_threshold_(tenuring_threshold),
      table_(space.remembered.previous()),
      lanes_(std::clamp<std::size_t>(space.regions.count().count() / kFewestRegionsPerLane.count(),
                                     1, workers)),
      outcomes_(space.regions.id_limit()) {
  std::size_t dealt = 0;
  for (Region& region : space.regions.all()) {
    if (region.is(Generation::Old)) space.remembered.clear(region);
    if (region.kind == RegionKind::HumongousStart) {
      lanes_[index_of(region.id) % lanes_.size()].humongous.push_back(&region);
    } else if (region.kind != RegionKind::HumongousRest) {
      lanes_[dealt++ % lanes_.size()].regions.push_back(&region);
      platform::unpoison(region.bottom, space.regions.region_size().bytes());
    }
  }
}

std::unique_ptr<Work> Compaction::plan() { return for_each_lane(&Compaction::plan_lane); }
std::unique_ptr<Work> Compaction::move() { return for_each_lane(&Compaction::move_lane); }

std::unique_ptr<Work> Compaction::for_each_lane(void (Compaction::*process)(Lane&)) {
  std::vector<Lane*> lanes;
  lanes.reserve(lanes_.size());
  for (Lane& lane : lanes_) lanes.push_back(&lane);
  return std::make_unique<EachWork<Lane>>(std::move(lanes),
                                          [this, process](Lane& lane) { (this->*process)(lane); });
}

void Compaction::plan_lane(Lane& lane) {
  for (const Region* region : lane.humongous) {
    const Ref start = compress(region->bottom);
    table_.block_of(start).destination = start;
    outcome_at(start).from[region->generation] = to_words(region->used());
    outcome_at(start).of_age = size_if_of_age(start, *region);
  }

  // Never passes the source: a block's objects fit where they already are.
  auto target = lane.regions.begin();
  for (const Region* source : lane.regions) {
    SlidingTable::Block* block = nullptr;
    Words block_size;
    Words of_age;
    const auto place_block = [&] {
      if (block == nullptr) return;
      const Words room = space_.regions.region_size().words();
      if (outcomes_[index_of((*target)->id)].size() + block_size > room) ++target;
      Outcome& outcome = outcomes_[index_of((*target)->id)];
      block->destination = compress((*target)->bottom + outcome.size().count());
      outcome.from[source->generation] += std::exchange(block_size, Words(0));
      outcome.of_age += std::exchange(of_age, Words(0));
    };
    for_each_marked(space_, source->marked_part(), [&](Ref ref) {
      platform::charge(Cost::ObjectCompacted);
      platform::touch_in_order(Cost::SweepMiss, map_.object(ref));
      if (block != &table_.block_of(ref)) place_block();
      block = &table_.block_of(ref);
      const Words size = map_.object(ref)->header().size();
      block->live |= SlidingTable::live_words(ref, size);
      block_size += size;
      of_age += size_if_of_age(ref, *source);
    });
    place_block();
  }
}

Words Compaction::size_if_of_age(Ref ref, const Region& region) const {
  const Header header = map_.object(ref)->header();
  const bool of_age = region.generation == Generation::Young &&
                      std::min(header.age() + region.age, kOldestAge) >= tenuring_threshold_;
  return of_age ? header.size() : Words();
}

RegionCount Compaction::length_of(const Outcome& outcome) const {
  return space_.regions.region_size().ceil(to_bytes(outcome.size()));
}

RegionCount Compaction::survivors() const {
  RegionCount count;
  for (const Outcome& outcome : outcomes_) count += length_of(outcome);
  return count;
}

RegionCount Compaction::old_survivors() const {
  Words old;
  for (const Outcome& outcome : outcomes_) old += outcome.from[Generation::Old];
  return space_.regions.region_size().ceil(to_bytes(old));
}

Bytes Compaction::tenure(RegionCount regions) {
  std::vector<Outcome*> filled;
  for (Outcome& outcome : outcomes_) {
    if (!outcome.size().is_zero()) filled.push_back(&outcome);
  }
  std::ranges::stable_sort(filled, std::greater(), [](const Outcome* outcome) {
    return std::pair(outcome->from[Generation::Old] / outcome->size(),
                     outcome->of_age / outcome->size());
  });
  Words promoted;
  for (Outcome* outcome : filled) {
    if (regions.is_zero()) break;
    regions = regions.minus_or_zero(length_of(*outcome));
    outcome->generation = Generation::Old;
    promoted += outcome->from[Generation::Young];
  }
  return to_bytes(promoted);
}

bool Compaction::make_gap(RegionCount length) {
  for (std::size_t index = 1, gap = 0; index < outcomes_.size();) {
    const std::size_t filled = length_of(outcomes_[index]).count();
    gap = filled == 0 ? gap + 1 : 0;
    if (gap >= length.count()) return false;
    index += std::max<std::size_t>(filled, 1);
  }

  bool moves_humongous = false;
  std::size_t next = 1;
  for (std::size_t index = 1; index < outcomes_.size(); ++index) {
    Outcome& outcome = outcomes_[index];
    if (outcome.size().is_zero()) continue;
    outcome.shift = space_.regions.region_size().words() * (index - next);
    moves_humongous |= index != next && length_of(outcome) > RegionCount(1);
    next += length_of(outcome).count();
  }
  return moves_humongous;
}

Ref Compaction::forward(Ref ref) const {
  const Ref slid = table_.destination(ref);
  return moved_down(slid, outcomes_[index_of(map_.region_of(slid))].shift);
}

void Compaction::move_lane(Lane& lane) {
  struct Edge {
    Slot* slot;
    const Outcome* holder;
  };
  const auto update = [&](Edge edge) {
    platform::charge(Cost::SlotCompacted);
    platform::touch(Cost::UpdateNear, map_.object(edge.slot->load()));
    const Ref slid = table_.destination(edge.slot->load());
    const Outcome& target = outcome_at(slid);
    edge.slot->store(moved_down(slid, target.shift));
    if (edge.holder->generation == Generation::Old && target.generation == Generation::Young) {
      const std::size_t slots_down = to_bytes(edge.holder->shift).count() / sizeof(Slot);
      space_.remembered.current().insert(*(edge.slot - slots_down));
    }
  };
  PrefetchRing<Edge> ring;
  const auto slide = [&](Ref ref) {
    const Header header = map_.object(ref)->header();
    const Ref slid = table_.destination(ref);
    platform::charge(Cost::ObjectCompacted);
    platform::touch_in_order(Cost::SweepMiss, map_.object(ref));
    if (slid != ref) {
      platform::charge(Cost::WordCompacted, header.size().count());
      std::memmove(map_.object(slid)->address(), map_.object(ref)->address(),
                   to_bytes(header.size()).count());
    }
    // The age of the region that it leaves becomes its own.
    if (const Age age = space_.regions[map_.region_of(ref)].age; !age.is_zero()) {
      map_.object(slid)->set_header(header.with_age(std::min(header.age() + age, kOldestAge)));
    }
    for (Slot& slot : map_.object(slid)->slots(header)) {
      const Ref value = slot.load();
      if (value == Ref::Null) continue;
      __builtin_prefetch(&table_.block_of(value));
      ring.pass({&slot, &outcome_at(slid)}, update);
    }
  };
  for (const Region* region : lane.humongous) slide(compress(region->bottom));
  for (const Region* region : lane.regions) for_each_marked(space_, region->marked_part(), slide);
  ring.drain(update);
}

void Compaction::finish() {
  const platform::Lock lock = space_.lock();
  for (Region& region : space_.regions.all()) {
    platform::charge(Cost::RegionVisited);
    if (!region.holds_objects()) continue;
    table_.wipe(region);
    space_.marks.clear(region);
    space_.free->release(region);
  }
  for (Region& region : space_.regions.all()) {
    const Outcome& outcome = outcomes_[index_of(region.id)];
    if (outcome.size().is_zero()) continue;
    const Bytes size = to_bytes(outcome.size());
    Region& home =
        space_.regions[map_.region_of(moved_down(compress(region.bottom), outcome.shift))];
    space_.free->occupy(home, outcome.generation, outcome.size());
    if (&home != &region) {
      platform::charge(Cost::WordCompacted, outcome.size().count());
      platform::unpoison(region.bottom, size);
      std::memmove(home.bottom, region.bottom, size.count());
    }
    home.live = size;
    if (home.kind == RegionKind::Regular) space_.free->note_compacted(home);
  }
  for (const Region& region : space_.regions.all()) {
    if (region.kind == RegionKind::Free) {
      platform::poison(region.bottom, space_.regions.region_size().bytes());
    }
  }
}

}  // namespace evaclab
