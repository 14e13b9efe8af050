#include "heap/phases/cards.hpp"

#include <algorithm>
#include <utility>

#include "heap/object/object.hpp"

namespace evaclab {
namespace {

struct CardCosts {
  Cost skipped;
  Cost dirty;
  Cost object;
  Cost slot;
  Cost miss;
};

constexpr CardCosts kRootScan{Cost::RootCardSkipped, Cost::RootCard, Cost::RootObject,
                              Cost::RootSlot, Cost::RootNear};
constexpr CardCosts kUpdateScan{Cost::UpdateCardSkipped, Cost::UpdateCard, Cost::ObjectWalked,
                                Cost::SlotExamined, Cost::UpdateNear};

/// Nothing here can tell where a card's objects start, so a region's first few stand for all.
struct RegionContents {
  explicit RegionContents(const Region& region) {
    constexpr std::uint64_t kEnough = 16;
    while (objects < kEnough && to_bytes(size) < region.used()) {
      const Header header = Object::at(region.bottom + size.count())->header();
      if (header.is_forwarded()) break;
      ++objects;
      slots += header.reference_count();
      size += header.size();
    }
  }

  std::uint64_t objects = 0;
  std::uint64_t slots = 0;
  Words size;
};

}  // namespace

void charge_card_scan(const CardChunk& chunk) {
  const CardCosts& costs = chunk.for_roots ? kRootScan : kUpdateScan;
  for (const Region& region : chunk.regions) {
    if (!region.is(Generation::Old)) continue;
    std::uint64_t dirty = 0;
    std::uint64_t runs = 0;
    const void* next_in_run = nullptr;
    platform::for_each_dirty_card(
        region.bottom, region.used(), chunk.for_roots, [&](const void* card) {
          ++dirty;
          if (card ==
              std::exchange(next_in_run, static_cast<const std::byte*>(card) + kCardSize.count()))
            return;
          ++runs;
          // Unlike the misses of update-refs on moved objects, this one is waited for.
          if (platform::touch(costs.miss, card) && !chunk.for_roots)
            platform::charge(Cost::ChainedMiss);
        });
    platform::charge(costs.skipped, region.used().count() / kCardSize.count());
    if (dirty == 0) continue;
    const RegionContents sample(region);
    if (sample.size.is_zero()) continue;
    const Words scanned = to_words(kCardSize) * dirty;
    const std::uint64_t objects = sample.objects * scanned.count() / sample.size.count();
    const std::uint64_t slots = sample.slots * scanned.count() / sample.size.count();
    // Within an array of plain data there is nothing to look at.
    platform::charge(costs.dirty, std::min(dirty, runs + objects + slots));
    platform::charge(costs.object, objects);
    platform::charge(costs.slot, slots);
  }
}

}  // namespace evaclab
