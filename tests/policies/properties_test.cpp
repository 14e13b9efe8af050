#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <utility>

#include "heap/space/ledger.hpp"
#include "policies/labs.hpp"
#include "tests/policies/heaps.hpp"

namespace evaclab {
namespace {

/// Checks with a fixed seed, so that a failure repeats. RC_PARAMS can choose another.
template <class Property>
void expect_always(const Property& property) {
  setenv("RC_PARAMS", "seed=156 max_success=2000", /*overwrite=*/0);
  EXPECT_TRUE(rc::check(property));
}

std::uint64_t up_to(std::uint64_t most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::uint64_t>(0, most + 1));
}
double fraction() { return static_cast<double>(up_to(1000)) / 1000; }
bool coin() { return up_to(1) == 1; }
template <class Enum>
Enum any_one() {
  return all_of<Enum>()[up_to(kEnumSize<Enum> - 1)];
}

PolicySettings any_settings() {
  return {.young = Percent{1 + 98 * fraction()},
          .generation_sizing = any_one<GenerationSizing>(),
          .heuristic = any_one<Heuristic>(),
          .evac_waste = 1 + 3 * fraction(),
          .old_evac_waste = 1 + 3 * fraction(),
          .promo_evac_waste = 1 + 3 * fraction(),
          .evac_reserve = Percent{1 + 50 * fraction()},
          .old_evac_reserve = Percent{100 * fraction()},
          .reserve_sizing = any_one<ReserveSizing>(),
          .loans = coin(),
          .region_promotion = any_one<RegionPromotion>()};
}

/// An overdrawn generation has taken regions that the other's capacity still promises.
HeapSnapshot divided(RegionCount total, RegionCount old_capacity, RegionCount in_young,
                     RegionCount in_old, Bytes old_tail) {
  RC_ASSERT(old_capacity.count() <= total.count());
  HeapSnapshot heap = heap_of(generation((total - old_capacity).count(), in_young.count()),
                              generation(old_capacity.count(), in_old.count()));
  for (GenerationSnapshot* part : {&heap.young, &heap.old}) {
    part->free_regions = std::min(part->free_regions, total - in_old - in_young);
    part->available = kRegion * part->free_regions;
  }
  heap.old.available += old_tail;
  return heap;
}

HeapSnapshot any_heap(Mode mode) {
  const std::uint64_t total = 10 + up_to(coin() ? 10 : 150);
  const bool generational = mode == Mode::Generational;
  const std::uint64_t old_capacity = generational ? up_to(total) : 0;
  const std::uint64_t in_old = generational ? up_to(std::min(total, old_capacity + 2)) : 0;
  const std::uint64_t in_young = up_to(total - in_old);
  HeapSnapshot heap = divided(RegionCount(total), RegionCount(old_capacity), RegionCount(in_young),
                              RegionCount(in_old), regions(in_old > 0 ? 0.999 * fraction() : 0));
  heap.mutator_available = heap.young.available.scaled(fraction());
  return heap;
}

HeapSnapshot with_boundary_moved(const HeapSnapshot& heap, const EvacuationPlan& plan) {
  return divided(heap.young.capacity + heap.old.capacity,
                 plan.old_capacity.value_or(heap.old.capacity), heap.young.regions,
                 heap.old.regions, heap.old.available - kRegion * heap.old.free_regions);
}

TEST(Properties, NoPlanOverspendsOrLeavesACopyUnfunded) {
  expect_always([] {
    const Mode mode = up_to(4) == 0 ? Mode::Single : Mode::Generational;
    MarkedHeap marked{.settings = any_settings(), .heap = any_heap(mode)};
    const Age threshold = mode == Mode::Single ? kNeverTenure : MarkedHeap::kAged;
    for (auto left = up_to(std::min<std::uint64_t>(marked.heap.young.regions.count(), 30));
         left > 0; --left) {
      marked.add(0.001 + 0.999 * fraction(), Age(up_to(4)));
    }
    for (auto left = up_to(std::min<std::uint64_t>(marked.heap.old.regions.count(), 10)); left > 0;
         --left) {
      marked.add(0.001 + 0.8 * fraction(), Age(), Generation::Old);
    }
    Census census;
    census[Age(up_to(6))] = to_words(regions(20 * fraction()));
    const EvacuationPlan plan = policies_with(marked.settings, mode)
                                    .evacuation->plan({.heap = marked.heap,
                                                       .regions = marked.marked,
                                                       .mixed_candidates = marked.candidates,
                                                       .tenuring_threshold = threshold,
                                                       .census = census,
                                                       .degenerated = coin(),
                                                       .copiers = 1 + up_to(64)});

    Ledger().open(plan, with_boundary_moved(marked.heap, plan));
    RC_ASSERT(marked.settings.loans || (plan.loan + plan.allocation_supplement).is_zero());

    std::set<RegionId> chosen(plan.promote_in_place.begin(), plan.promote_in_place.end());
    for (const RegionId id : plan.collection_set) RC_ASSERT(chosen.insert(id).second);
    EnumMap<Account, Bytes> live;
    for (const auto* list : {&marked.marked, &marked.candidates}) {
      for (const RegionSnapshot& region : *list) {
        if (std::ranges::count(plan.collection_set, region.id) == 0) continue;
        const Account young = region.age >= threshold ? Account::Promotion : Account::Young;
        live[region.generation == Generation::Old ? Account::Old : young] += region.live;
      }
    }
    for (const Account account : {Account::Old, Account::Promotion}) {
      RC_ASSERT(plan.budgets[account].count() >=
                live[account].scaled(marked.settings.waste(account)).count());
    }
    // What the census says will be promoted needs no room in young.
    RC_ASSERT((plan.budgets[Account::Young] + plan.budgets[Account::Promotion]).count() >=
              (live[Account::Young] + live[Account::Promotion]).count());
  });
}

TEST(Properties, SizingNeverGivesOldLessThanItHoldsOrMoreThanTheHeap) {
  expect_always([] {
    const HeapSnapshot heap = any_heap(Mode::Generational);
    const OldBacklog backlog{.candidates_live = regions(50 * fraction()),
                             .promotion_potential = regions(50 * fraction())};
    const RegionCount old =
        policies_with(any_settings()).sizing->plan({heap, backlog}).old_capacity;
    RC_ASSERT(old.count() >= heap.old.regions.count());
    RC_ASSERT(old.count() <= (heap.young.capacity + heap.old.capacity).count());
  });
}

TEST(Properties, FairLabsHoldAtMostAnEighthOfWhatWentBeforePlusTheSmallestLabEach) {
  expect_always([] {
    const FairLabs labs(lab_cap(0, kRegion));
    const std::uint64_t threads = 1 + up_to(coin() ? 3 : 100);
    Words unclaimed = to_words(regions(1 + 100 * fraction()));
    std::map<std::uint64_t, Words> open;
    Words held;
    Words retired;
    for (int request = 0; request < 100; ++request) {
      Words& lab = open[up_to(up_to(threads - 1))];
      const Words next = labs.next_size(
          {.previous = lab, .unclaimed = to_bytes(unclaimed), .copiers = open.size()});
      if (next > unclaimed) break;
      unclaimed -= next;
      retired += lab;
      held += next;
      held -= std::exchange(lab, next);
      RC_ASSERT(held.count() <= (retired / 8 + kSmallestLab * open.size()).count());
    }
  });
}

TEST(Properties, AnAssistAllowanceGrowsWithWorkButNeverReachesTheFreeSpace) {
  expect_always([] {
    const std::array phases{Phase::Mark, Phase::Evacuate, Phase::UpdateRefs};
    PacingSnapshot snapshot{.phase = phases[up_to(2)],
                            .heap = any_heap(Mode::Generational),
                            .work_expected = regions(coin() ? 0 : 100 * fraction()),
                            .work_done = regions(200 * fraction()),
                            .update_work = regions(100 * fraction())};
    const Policies policies = policies_with(settings_of(Preset::Tuned));
    const Bytes earlier = policies.pacing->allowance(snapshot).value();
    snapshot.work_done += regions(1000 * fraction());
    const Bytes later = policies.pacing->allowance(snapshot).value();
    RC_ASSERT(earlier.count() <= later.count());
    RC_ASSERT(later.count() <= snapshot.heap.mutator_available.scaled(0.95).count());
  });
}

}  // namespace
}  // namespace evaclab
