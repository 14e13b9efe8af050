#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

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
          .generation_sizing = coin() ? built_in::kFixedSizing : built_in::kAdaptiveSizing,
          .heuristic = any_one<Heuristic>(),
          .evac_waste = 1 + 3 * fraction(),
          .old_evac_waste = 1 + 3 * fraction(),
          .promo_evac_waste = 1 + 3 * fraction(),
          .evac_reserve = Percent{1 + 50 * fraction()},
          .old_evac_reserve = Percent{100 * fraction()},
          .reserve_sizing = any_one<ReserveSizing>(),
          .budgeting = std::string(name_of(any_one<ReserveSizing>())),
          .loans = coin(),
          .region_promotion = any_one<RegionPromotion>()};
}

HeapSnapshot any_heap(Mode mode) {
  const std::uint64_t total = 10 + up_to(coin() ? 10 : 150);
  const bool generational = mode == Mode::Generational;
  const std::uint64_t old_capacity = generational ? up_to(total) : 0;
  const std::uint64_t in_old = up_to(old_capacity);
  const std::uint64_t young_capacity = total - old_capacity;
  HeapSnapshot heap =
      heap_of(generation(young_capacity, up_to(young_capacity)), generation(old_capacity, in_old));
  heap.old.available += regions(in_old > 0 ? 0.999 * fraction() : 0);
  heap.mutator_available = heap.young.available.scaled(fraction());
  return heap;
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
    EvacuationSnapshot snapshot = marked.snapshot();
    snapshot.tenuring_threshold = threshold;
    snapshot.census = census;
    snapshot.degenerated = coin();
    snapshot.copiers = 1 + up_to(64);
    // These throw if they break a rule of the contract.
    const Policies policies = policies_with(marked.settings, mode);
    const EvacuationPlan plan =
        policies.budgeting->plan(snapshot, policies.collection_set->choose(snapshot));
    RC_ASSERT(marked.settings.loans || (plan.loan + plan.allocation_supplement).is_zero());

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
    const Policies policies = policies_with(settings_of(Preset::Tuned));
    const std::uint64_t threads = 1 + up_to(coin() ? 3 : 100);
    Words unclaimed = to_words(regions(1 + 100 * fraction()));
    std::map<std::uint64_t, Words> open;
    Words held;
    Words retired;
    for (int request = 0; request < 100; ++request) {
      Words& lab = open[up_to(up_to(threads - 1))];
      const Words next = policies.labs->next_size(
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
