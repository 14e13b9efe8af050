#include <algorithm>

#include "policies/built_in.hpp"
#include "policies/shares.hpp"

namespace evaclab {
namespace {

constexpr Tunable<Percent> kIgnoredGarbage{
    "ignored-garbage",
    {5},
    {0},
    {100},
    "A young region with no more than this percentage of garbage is not worth copying even when "
    "memory is short.",
    idle::unless_adaptive};
constexpr Tunable<Percent> kNegligibleGain{
    "negligible-gain",
    {2},
    {0},
    {20},
    "Nothing is evacuated if that would free less than this percentage of the live bytes that "
    "update-refs must then visit.",
    idle::without_demand_reserve};

/// Emptiest first; equals keep their order.
void sort_by_live(RegionList& regions) {
  std::ranges::stable_sort(regions, {}, &RegionSnapshot::live);
}

bool is_sparse(const RegionSnapshot& region, RegionSize size, const PolicySettings& settings) {
  return reclaimable(region, size) >= settings.old_garbage_threshold.of(size.bytes());
}

/// Only demand reserves weigh the gain against the work.
bool is_negligible(std::span<const RegionSnapshot> candidates, Bytes to_update, RegionSize size,
                   const PolicySettings& settings) {
  const Bytes gain = size * RegionCount(candidates.size()) - live_in(candidates);
  return settings.reserve_sizing == ReserveSizing::Demand &&
         gain < kNegligibleGain.in(settings).of(to_update);
}

bool promotes_in_place(const RegionSnapshot& region, RegionSize size,
                       const PolicySettings& settings) {
  return settings.region_promotion == RegionPromotion::Pause ||
         (settings.region_promotion == RegionPromotion::Hybrid &&
          !is_sparse(region, size, settings));
}

/// The adaptive heuristic collects regions below the garbage threshold until this much is gained.
Bytes garbage_goal(const HeapSnapshot& heap, const PolicySettings& settings) {
  if (settings.heuristic != Heuristic::Adaptive) return {};
  const Bytes wanted = settings.min_free_threshold.of(young_capacity(heap)) +
                       young_reserve(settings, heap.region_size, heap.young.capacity);
  return wanted.minus_or_zero(heap.young.available);
}

void keep_worthwhile(RegionList& young, const HeapSnapshot& heap, const PolicySettings& settings) {
  const Bytes size = heap.region_size.bytes();
  const Bytes threshold = settings.garbage_threshold_in_force().of(size);
  const Bytes ignored = kIgnoredGarbage.in(settings).of(size);
  const Bytes goal = garbage_goal(heap, settings);
  Bytes gained;
  auto next = young.begin();
  for (; next != young.end(); ++next) {
    const Bytes garbage = reclaimable(*next, heap.region_size);
    if (garbage <= threshold && (gained >= goal || garbage <= ignored)) break;
    gained += garbage;
  }
  young.erase(next, young.end());
}

bool immediate_garbage_suffices(const EvacuationSnapshot& snapshot,
                                const PolicySettings& settings) {
  Bytes garbage = snapshot.immediate_garbage;
  for (const RegionSnapshot& region : snapshot.regions) garbage += region.garbage();
  return snapshot.immediate_garbage > settings.immediate_threshold_in_force().of(garbage);
}

/// Takes the regions that free the most for the least copying.
class GarbageFirst final : public CollectionSetPolicy {
 public:
  explicit GarbageFirst(const PolicyContext& context) : settings_(context.settings) {}

  RegionChoice choose(const EvacuationSnapshot& snapshot) const override;
  RegionList mixed_candidates(std::span<const RegionSnapshot> regions,
                              RegionSize size) const override;

 private:
  PolicySettings settings_;
};

RegionChoice GarbageFirst::choose(const EvacuationSnapshot& snapshot) const {
  const RegionSize size = snapshot.heap.region_size;
  RegionChoice choice{.promote_in_pause = settings_.region_promotion == RegionPromotion::Pause};
  RegionList young;
  RegionList for_old;
  for (const RegionSnapshot& region : snapshot.regions) {
    if (region.generation == Generation::Old) continue;
    if (!is_aged(region, snapshot.tenuring_threshold)) {
      if (!region.humongous) young.push_back(region);
    } else if (region.humongous || promotes_in_place(region, size, settings_)) {
      choice.promote_in_place.push_back(region);
    } else {
      for_old.push_back(region);
    }
  }
  // Humongous objects have no other way into old.
  std::ranges::stable_partition(choice.promote_in_place, &RegionSnapshot::humongous);
  if (snapshot.kind == CycleKind::Global) {
    std::ranges::copy(mixed_candidates(snapshot.regions, size), std::back_inserter(for_old));
  } else {
    std::ranges::copy(snapshot.mixed_candidates, std::back_inserter(for_old));
  }
  sort_by_live(young);
  keep_worthwhile(young, snapshot.heap, settings_);

  const Bytes to_update = std::min(live_in(snapshot.regions), snapshot.heap.young.available);
  if (for_old.empty() && (immediate_garbage_suffices(snapshot, settings_) ||
                          is_negligible(young, to_update, size, settings_))) {
    choice.reason = "too little garbage outside dead regions to evacuate";
    return choice;
  }
  choice.evacuate = std::move(young);
  std::ranges::copy(for_old, std::back_inserter(choice.evacuate));
  sort_by_live(choice.evacuate);
  return choice;
}

RegionList GarbageFirst::mixed_candidates(std::span<const RegionSnapshot> regions,
                                          RegionSize size) const {
  RegionList sparse;
  std::ranges::copy_if(regions, std::back_inserter(sparse), [&](const RegionSnapshot& region) {
    return region.generation == Generation::Old && !region.humongous &&
           is_sparse(region, size, settings_);
  });
  if (is_negligible(sparse, live_in(regions), size, settings_)) return {};
  sort_by_live(sparse);
  return sparse;
}

}  // namespace

void add_garbage_first(PolicyRegistry& registry) {
  registry.add<GarbageFirst>(
      {built_in::kGarbageFirst,
       "Aged regions and those above the garbage thresholds, emptiest first.",
       declare({}, kIgnoredGarbage, kNegligibleGain)});
}

}  // namespace evaclab
