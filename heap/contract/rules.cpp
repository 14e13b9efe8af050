#include "heap/contract/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace evaclab {
namespace {

/// Lets an answer use each region that it was offered, once.
class Offer {
 public:
  Offer(std::initializer_list<std::span<const RegionSnapshot>> lists) {
    for (const auto list : lists) {
      for (const RegionSnapshot& region : list) {
        if (index_of(region.id) >= open_.size()) open_.resize(index_of(region.id) + 1);
        open_[index_of(region.id)] = &region;
      }
    }
  }

  std::string take(std::span<const RegionId> ids) {
    for (const RegionId id : ids) {
      if (take(id) == nullptr) return not_open(id);
    }
    return {};
  }

  std::string take(std::span<const RegionSnapshot> regions) {
    for (const RegionSnapshot& region : regions) {
      const RegionSnapshot* const offered = take(region.id);
      if (offered == nullptr) return not_open(region.id);
      if (*offered != region) {
        return fmt::format("plan-is-valid: the figures of region {} were changed",
                           index_of(region.id));
      }
    }
    return {};
  }

 private:
  const RegionSnapshot* take(RegionId id) {
    return index_of(id) < open_.size() ? std::exchange(open_[index_of(id)], nullptr) : nullptr;
  }
  static std::string not_open(RegionId id) {
    return fmt::format("plan-is-valid: region {} was taken twice, or had not been offered",
                       index_of(id));
  }

  std::vector<const RegionSnapshot*> open_;
};

RegionCount all_regions(const HeapSnapshot& heap) {
  return heap.young.capacity + heap.old.capacity;
}

std::string misplaced_boundary(const HeapSnapshot& heap, RegionCount old_capacity, Mode mode) {
  const RegionCount most = mode == Mode::Generational ? all_regions(heap) : RegionCount();
  if (old_capacity <= most) return {};
  return fmt::format("capacity-adds-up: old is to have {} regions, but can have at most {}",
                     old_capacity.count(), most.count());
}

/// Neither generation gives up a region that it uses.
HeapSnapshot with_old_capacity(HeapSnapshot heap, RegionCount wanted) {
  const RegionCount total = all_regions(heap);
  const RegionCount old = std::clamp(wanted, heap.old.regions, total - heap.young.regions);
  const auto resize = [&](GenerationSnapshot& generation, RegionCount capacity) {
    const Bytes open = generation.available - heap.region_size * generation.free_regions;
    generation.capacity = capacity;
    generation.free_regions = capacity - generation.regions;
    generation.available = heap.region_size * generation.free_regions + open;
  };
  resize(heap.old, old);
  resize(heap.young, total - old);
  return heap;
}

}  // namespace

std::string broken_rule(const TriggerSnapshot& snapshot, const std::optional<Trigger>& trigger) {
  if (!trigger) return {};
  const CycleKind kind = trigger->kind;
  if (kind != CycleKind::Young && kind != CycleKind::Old && kind != CycleKind::Global) {
    return "trigger-is-valid: only a young, an old or a global cycle can be asked for";
  }
  if (kind == CycleKind::Old && snapshot.old.state != OldState::Idle) {
    return "trigger-is-valid: old marking was asked for while old was not idle";
  }
  return trigger->rule.empty() ? "trigger-is-valid: the trigger names no rule" : "";
}

std::string broken_rule(const EvacuationSnapshot& snapshot, const RegionChoice& choice, Mode mode) {
  Offer offer({snapshot.regions, snapshot.mixed_candidates});
  for (const RegionList* list : {&choice.evacuate, &choice.promote_in_place}) {
    if (std::string broken = offer.take(*list); !broken.empty()) return broken;
  }
  if (std::ranges::any_of(choice.evacuate, &RegionSnapshot::humongous)) {
    return "plan-is-valid: a humongous object is never copied";
  }
  const auto can_be_promoted = [&](const RegionSnapshot& region) {
    return mode == Mode::Generational && region.generation == Generation::Young;
  };
  return std::ranges::all_of(choice.promote_in_place, can_be_promoted)
             ? ""
             : "plan-is-valid: only young regions of a generational heap can be promoted";
}

std::string broken_rule(std::span<const RegionSnapshot> old_regions, const RegionList& candidates) {
  return Offer({old_regions}).take(candidates);
}

std::string broken_rule(const HeapSnapshot& heap, const RegionChoice& choice,
                        const EvacuationPlan& plan, Mode mode) {
  const RegionCount old_capacity = plan.old_capacity.value_or(heap.old.capacity);
  for (const std::string& broken : {Offer({choice.evacuate}).take(plan.collection_set),
                                    Offer({choice.promote_in_place}).take(plan.promote_in_place),
                                    misplaced_boundary(heap, old_capacity, mode)}) {
    if (!broken.empty()) return broken;
  }
  // Without a collection set, no budget is opened.
  return plan.collection_set.empty() ? ""
                                     : broken_rule(with_old_capacity(heap, old_capacity), plan);
}

std::string broken_rule(const HeapSnapshot& heap, const EvacuationPlan& plan) {
  struct Need {
    std::string_view what;
    double planned;
    Bytes available;
  };
  // As doubles, since a subtraction that went below zero makes a figure whose sums wrap around.
  const RegionSize size = heap.region_size;
  const double lent =
      size.bytes().as_double() * (plan.loan.as_double() + plan.allocation_supplement.as_double());
  const auto budget = [&](Account account) { return plan.budgets[account].as_double(); };
  for (const Need& need :
       {Need{"the loan", lent, size * heap.old.free_regions},
        Need{"old copies, promotions and the loan",
             budget(Account::Old) + budget(Account::Promotion) + lent, heap.old.available},
        Need{"young copies", budget(Account::Young), heap.young.available + size * plan.loan}}) {
    if (need.planned <= need.available.as_double()) continue;
    return fmt::format("budget-fits: the plan needs {:.0f} bytes for {}, but there are {}",
                       need.planned, need.what, need.available.count());
  }
  return {};
}

std::string broken_rule(Age threshold) {
  if (!threshold.is_zero() && threshold <= kNeverTenure) return {};
  return fmt::format("answer-in-range: the tenuring threshold {} is not from 1 to {}",
                     threshold.count(), kNeverTenure.count());
}

std::string broken_rule(const SizingSnapshot& snapshot, const SizingPlan& plan, Mode mode) {
  if (plan.evacuation_reserve > snapshot.heap.capacity()) {
    return fmt::format("answer-in-range: an evacuation reserve of {} bytes exceeds the heap",
                       plan.evacuation_reserve.count());
  }
  return misplaced_boundary(snapshot.heap, plan.old_capacity, mode);
}

std::string broken_rule(const CompactionSnapshot& snapshot, RegionCount tenured) {
  if (tenured <= snapshot.survivors) return {};
  return fmt::format("answer-in-range: {} regions are to be tenured, but only {} survive",
                     tenured.count(), snapshot.survivors.count());
}

std::string broken_rule(const FailureSnapshot& snapshot, Recovery recovery) {
  const bool copy =
      snapshot.request == FailedRequest::YoungCopy || snapshot.request == FailedRequest::OldCopy;
  if (recovery == Recovery::Degenerate || recovery == Recovery::Full) return {};
  if (recovery != Recovery::Continue) return "answer-in-range: there is no such recovery";
  return copy ? "" : "answer-in-range: a cycle can continue only after a failed copy";
}

std::string broken_rule(const HeapSettings& heap, Words lab) {
  if (lab >= heap.smallest_lab && lab <= heap.largest_lab) return {};
  return fmt::format("answer-in-range: a LAB of {} words is not from {} to {}", lab.count(),
                     heap.smallest_lab.count(), heap.largest_lab.count());
}

std::string broken_rule(std::optional<Duration> poll_interval) {
  const bool sound =
      !poll_interval || (*poll_interval > Duration() && *poll_interval <= std::chrono::days(1));
  return sound ? ""
               : "answer-in-range: the time until the next poll is not positive, or over a day";
}

std::string broken_rule(Pacing method, std::optional<std::uint64_t> debtor_tlab_divisor) {
  if (std::ranges::count(all_of<Pacing>(), method) == 0) {
    return "answer-in-range: there is no such method of pacing";
  }
  const std::uint64_t divisor = debtor_tlab_divisor.value_or(1);
  if (divisor >= 1 && divisor <= kLargestHeap.count()) return {};
  return fmt::format("answer-in-range: the divisor {} of a debtor's TLAB is not from 1 to {}",
                     divisor, kLargestHeap.count());
}

std::string blame(PolicyKind kind, std::string_view name, std::string_view what) {
  return fmt::format("the {} policy '{}' {}", name_of(kind), name, what);
}

std::string describe_current_exception() {
  try {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "something that is no std::exception";
  }
}

}  // namespace evaclab
