#include "policies/evacuation/candidates.hpp"

#include <algorithm>

#include "policies/shares.hpp"

namespace evaclab {
namespace {

/// Not worth copying even when memory is short.
constexpr Percent kIgnoredGarbage{5};
/// Of the live bytes that update-refs would have to visit for its sake.
constexpr Percent kNegligibleGain{2};

bool is_sparse(const RegionSnapshot& region, RegionSize size, const PolicySettings& settings) {
  return reclaimable(region, size) >= settings.old_garbage_threshold.of(size.bytes());
}

/// Only demand reserves weigh the gain against the work.
bool is_negligible(std::span<const RegionSnapshot> candidates, Bytes to_update, RegionSize size,
                   const PolicySettings& settings) {
  const Bytes gain = size * RegionCount(candidates.size()) - live_in(candidates);
  return settings.reserve_sizing == ReserveSizing::Demand && gain < kNegligibleGain.of(to_update);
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
  const Bytes wanted = settings.min_free_threshold.of(heap.region_size * heap.young.capacity) +
                       young_reserve(settings, heap.region_size, heap.young.capacity);
  return wanted.minus_or_zero(heap.young.available);
}

void keep_worthwhile(RegionList& young, const HeapSnapshot& heap, const PolicySettings& settings) {
  const Bytes size = heap.region_size.bytes();
  const Bytes threshold = settings.garbage_threshold_in_force().of(size);
  const Bytes goal = garbage_goal(heap, settings);
  Bytes gained;
  auto next = young.begin();
  for (; next != young.end(); ++next) {
    const Bytes garbage = reclaimable(*next, heap.region_size);
    if (garbage <= threshold && (gained >= goal || garbage <= kIgnoredGarbage.of(size))) break;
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

}  // namespace

Bytes live_in(std::span<const RegionSnapshot> regions) {
  Bytes live;
  for (const RegionSnapshot& region : regions) live += region.live;
  return live;
}

void sort_by_live(RegionList& regions) {
  std::ranges::stable_sort(regions, {}, &RegionSnapshot::live);
}

RegionList sparse_old_regions(std::span<const RegionSnapshot> regions, RegionSize size,
                              const PolicySettings& settings) {
  RegionList sparse;
  std::ranges::copy_if(regions, std::back_inserter(sparse), [&](const RegionSnapshot& region) {
    return region.generation == Generation::Old && !region.humongous &&
           is_sparse(region, size, settings);
  });
  if (is_negligible(sparse, live_in(regions), size, settings)) return {};
  sort_by_live(sparse);
  return sparse;
}

bool is_aged(const RegionSnapshot& region, Age threshold) {
  return threshold < kNeverTenure && region.age >= threshold;
}

Candidates find_candidates(const EvacuationSnapshot& snapshot, const PolicySettings& settings) {
  const RegionSize size = snapshot.heap.region_size;
  Candidates found;
  RegionList& young = found.by_account[Account::Young];
  RegionList& aged = found.by_account[Account::Promotion];
  RegionList& old = found.by_account[Account::Old];

  for (const RegionSnapshot& region : snapshot.regions) {
    if (region.generation == Generation::Old) continue;
    if (!is_aged(region, snapshot.tenuring_threshold)) {
      if (!region.humongous) young.push_back(region);
    } else if (region.humongous) {
      found.humongous.push_back(region);
    } else if (!promotes_in_place(region, size, settings)) {
      aged.push_back(region);
    } else {
      found.in_place.push_back(region);
    }
  }
  old = snapshot.kind == CycleKind::Global
            ? sparse_old_regions(snapshot.regions, size, settings)
            : RegionList(snapshot.mixed_candidates.begin(), snapshot.mixed_candidates.end());
  sort_by_live(aged);
  sort_by_live(young);
  keep_worthwhile(young, snapshot.heap, settings);

  found.shortcut =
      aged.empty() && old.empty() &&
      (immediate_garbage_suffices(snapshot, settings) ||
       is_negligible(young, std::min(live_in(snapshot.regions), snapshot.heap.young.available),
                     size, settings));
  if (found.shortcut) young.clear();
  return found;
}

}  // namespace evaclab
