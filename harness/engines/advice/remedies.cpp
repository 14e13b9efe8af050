#include "harness/engines/advice/remedies.hpp"

#include <fmt/core.h>

#include <cmath>

namespace evaclab {
namespace {

using Changes = std::vector<Remedy::Change>;

/// Old needs this much for each live byte, so that its markings have time to finish.
constexpr double kOldHeadroom = 1.5;
/// Young must hold a large object, the one before it until a cycle has passed, and its reserve.
constexpr std::uint64_t kLargeObjectsInYoung = 3;
constexpr double kSmallestAdvisedYoung = 5;
constexpr double kLargestAdvisedYoung = 90;
/// Above this, cycles would follow each other with no rest.
constexpr double kHighestAdvisedMinFree = 40;
constexpr RegionCount kFewestAdvisedRegions{32};

template <class Enum>
Value named(Enum setting) {
  return std::string(name_of(setting));
}

bool has_fixed_young(const Diagnosis& run) {
  return run.heap.mode == Mode::Generational &&
         run.policy.generation_sizing == built_in::kFixedSizing;
}

/// No setting then leaves a cycle much time.
bool is_crowded(const Diagnosis& run) { return run.live / run.heap.size > 0.4; }

/// The percentage of `heap` that is left when old has room for `live`.
double young_beside(Bytes live, Bytes heap) {
  return std::min(std::floor(100 - 100 * kOldHeadroom * (live / heap)), kLargestAdvisedYoung);
}

/// At least `wanted`, with twice the free space and with two thirds of it free, if that is allowed.
Bytes larger_heap(const Diagnosis& run, Bytes wanted = {}) {
  const RegionSize step(
      std::max(run.heap.region_size.bytes(), run.heap.size < 8_MiB ? 1_KiB : 1_MiB));
  wanted = std::max({wanted, (run.heap.size * 2).minus_or_zero(run.live), run.live * 3});
  return std::min(
      {step * step.ceil(wanted), kLargestHeap * run.scale, run.heap.region_size * kMostRegions});
}

/// The last resort: more memory, or where there can be no more, less load.
Remedy::Change more_room(const Diagnosis& run, Bytes wanted = {}) {
  const Bytes heap = larger_heap(run, wanted);
  if (heap > run.heap.size) return {&Settings::heap, heap};
  return {&Settings::rate, std::max(std::floor(run.requests_per_second * 500) / 1000, 0.001)};
}

/// A young generation of that size, beside an old one that holds what is live.
Changes young_of(Bytes size, const Diagnosis& run) {
  const Bytes wanted =
      std::max(size + run.live.scaled(kOldHeadroom), size.scaled(100 / kLargestAdvisedYoung));
  const bool grows = !has_fixed_young(run) || wanted > run.heap.size;
  const Bytes heap = grows ? larger_heap(run, wanted) : run.heap.size;
  const double young = std::min(std::ceil(100 * (size / heap)), kLargestAdvisedYoung);
  const bool shifts = has_fixed_young(run) && young > run.policy.young.value;
  Changes changes;
  if (grows || !shifts) changes.push_back(more_room(run, wanted));
  if (shifts) changes.push_back({&PolicySettings::young, young});
  return changes;
}

/// No pacing slows one allocation down: the cycle must start while the next such object still fits.
Remedy late_for_one_object(const Diagnosis& run) {
  const Bytes object = run.failures.largest_request;
  const Bytes young = has_fixed_young(run) ? run.policy.young.of(run.heap.size)
                                           : run.heap.size.minus_or_zero(run.old_used);
  const double share = std::ceil(200 * (object / (young + Bytes(1))));
  const bool has_threshold = run.policy.heuristic != Heuristic::Aggressive;
  Changes changes;
  if (share > kHighestAdvisedMinFree || share <= run.policy.min_free_threshold.value ||
      !has_threshold) {
    changes = young_of(object.scaled(200 / kHighestAdvisedMinFree), run);
  }
  const double threshold = std::min(share, kHighestAdvisedMinFree);
  if (has_threshold && threshold > run.policy.min_free_threshold.value) {
    changes.push_back({&PolicySettings::min_free_threshold, threshold});
  }
  return {fmt::format("no cycle had made room in time for an object of {}", format_bytes(object)),
          changes};
}

Remedy late_trigger(const Diagnosis& run) {
  const PolicySettings& policy = run.policy;
  const bool passive = policy.heuristic == Heuristic::Passive;
  if (!passive && run.failures.largest_request > run.heap.region_size.bytes()) {
    return late_for_one_object(run);
  }
  Changes changes;
  if (passive || policy.heuristic == Heuristic::Static) {
    changes.push_back({&PolicySettings::heuristic, named(Heuristic::Adaptive)});
  }
  const double young = young_beside(std::max(run.live, run.old_used), run.heap.size);
  if (has_fixed_young(run) && young >= policy.young.value * 1.25) {
    changes.push_back({&PolicySettings::young, young});
  }
  if (const unsigned half = run.cores / 2; run.heap.gc_threads * 2 <= half) {
    changes.push_back(
        {&Settings::gc_threads, std::uint64_t{std::min(half, run.heap.gc_threads * 4)}});
  }
  if (policy.pacing == built_in::kNoPacing)
    changes.push_back({&PolicySettings::pacing, built_in::kAssistPacing});
  if (changes.empty() || is_crowded(run)) changes.insert(changes.begin(), more_room(run));
  return {passive ? "no cycle starts before memory runs out"
                  : fmt::format("allocation outran the collector, with {} live in {}",
                                format_bytes(run.live), format_bytes(run.heap.size)),
          changes};
}

/// Waste factors that cover the overdraft, and a reserve that then admits as many regions.
Changes larger_budgets(const Diagnosis& run) {
  const PolicySettings& policy = run.policy;
  // Regions hold whole objects, so large ones take more than their size whatever the LABs do.
  const double fit = run.heap.region_size.bytes() / run.failures.largest_request;
  const double packing = fit / std::max(std::floor(fit), 1.0);
  const auto factor = [&](Account account) {
    const double needed =
        std::max(run.failures.overdraft[account], packing / policy.waste(account));
    return std::clamp(needed * 1.2, 1.5, 3.0);
  };
  Changes changes;
  const auto raise = [&](OptionRef option, double now, Account account, double most) {
    const double raised = std::min(std::ceil(now * factor(account) * 10) / 10, most);
    if (raised > now) changes.push_back({option, raised});
  };
  raise(&PolicySettings::evac_waste, policy.evac_waste, Account::Young, 100);
  if (policy.reserve_sizing == ReserveSizing::Share) {
    raise(&PolicySettings::evac_reserve, policy.evac_reserve.value, Account::Young, 30);
  }
  if (run.failures.overdraft[Account::Old] > 0 && policy.heuristic != Heuristic::Passive) {
    raise(&PolicySettings::old_evac_waste, policy.waste(Account::Old), Account::Old, 100);
  }
  if (changes.empty()) changes.push_back(more_room(run));
  return changes;
}

Remedy reserve_spent(const Diagnosis& run) {
  const double overdraft = std::ranges::max(run.failures.overdraft.values);
  return {overdraft > 1
              ? fmt::format("copies needed up to {:.0f}% of their budget", 100 * overdraft)
              : "copies found no room",
          larger_budgets(run)};
}

Remedy reserve_stranded(const Diagnosis& run) {
  Changes changes = larger_budgets(run);
  const unsigned cap = run.policy.max_evac_lab_ratio;
  const std::uint64_t lower = cap == 0 || cap > 16 ? 16 : 4;
  // Fair LABs already shrink with what is left, and small LABs strand more among large objects.
  if (run.policy.lab_sizing == built_in::kDoublingLabs && (cap == 0 || cap > lower) &&
      run.failures.largest_request < to_bytes(run.heap.smallest_lab) * lower / 4) {
    changes.insert(changes.begin(), {&PolicySettings::max_evac_lab_ratio, lower});
  }
  return {"the budget lay unused in other threads' LABs", changes};
}

Remedy old_full(const Diagnosis& run) {
  const double young = std::floor(run.policy.young.value / 2);
  Changes changes;
  if (is_crowded(run) || young < kSmallestAdvisedYoung) {
    changes = {more_room(run)};
    // A young that takes most of the heap would take most of what is added, too.
    if (const double beside = young_beside(run.live, larger_heap(run));
        beside >= kSmallestAdvisedYoung && beside < run.policy.young.value) {
      changes.push_back({&PolicySettings::young, beside});
    }
  } else {
    changes = {{&PolicySettings::young, std::min(young, young_beside(run.live, run.heap.size))}};
    // Young then keeps whatever old does not need.
    if (has_fixed_young(run))
      changes.push_back({&PolicySettings::generation_sizing, built_in::kAdaptiveSizing});
    // A smaller young fills sooner.
    if (run.policy.pacing == built_in::kNoPacing)
      changes.push_back({&PolicySettings::pacing, built_in::kAssistPacing});
  }
  return {fmt::format("old filled up at {}, with {} live in the heap", format_bytes(run.old_used),
                      format_bytes(run.live)),
          changes};
}

Remedy no_contiguous_space(const Diagnosis& run) {
  const Bytes object = run.failures.largest_request;
  const RegionSize region(Bytes(std::bit_ceil(object.count())));
  const bool may_be_ordinary =
      region.bytes() <= kLargestRegion && region.floor(run.heap.size) >= kFewestAdvisedRegions;
  return {fmt::format("no run of free regions could hold {}", format_bytes(object)),
          {may_be_ordinary ? Remedy::Change{&Settings::region_size, region.bytes()}
                           : more_room(run, run.live + object * 8)}};
}

Remedy object_too_large(const Diagnosis& run) {
  const Bytes object = run.failures.largest_request;
  return {
      fmt::format("an object of {} is larger than the room for new objects", format_bytes(object)),
      young_of(object * kLargeObjectsInYoung, run)};
}

Remedy injected(const Diagnosis& run) {
  Changes changes;
  for (const Fault fault : all_of<Fault>()) {
    const bool fails_cycles =
        fault != Fault::Promotion && fault != Fault::StalledWorker && fault != Fault::SlowSafepoint;
    if (fails_cycles && run.heap.faults[fault] > 0) {
      changes.push_back({&Settings::faults, fmt::format("{}=0", name_of(fault))});
    }
  }
  return {"as --fault asked", changes};
}

}  // namespace

Remedy remedy_for(FailureCause cause, const Diagnosis& run) {
  switch (cause) {
    case FailureCause::LateTrigger:
      return late_trigger(run);
    case FailureCause::ReserveSpent:
      return reserve_spent(run);
    case FailureCause::ReserveStranded:
      return reserve_stranded(run);
    case FailureCause::OldFull:
      return old_full(run);
    case FailureCause::NoContiguousSpace:
      return no_contiguous_space(run);
    case FailureCause::ObjectTooLarge:
      return object_too_large(run);
    case FailureCause::Injected:
      break;
  }
  return injected(run);
}

}  // namespace evaclab
