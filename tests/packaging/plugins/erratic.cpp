#include "mutators/plugin.hpp"

// A policy of each kind that answers at random, but always within the contract.

namespace evaclab {
namespace {

template <class Interface>
struct Erratic : Interface {
  explicit Erratic(const PolicyContext& context)
      : heap(context.heap), random(fold(heap.seed, static_cast<std::uint64_t>(Interface::kKind))) {}
  template <class Unit>
  Quantity<Unit> up_to(Quantity<Unit> most) const {
    return Quantity<Unit>(random.between(0, most.count()));
  }
  bool is_generational() const { return heap.mode == Mode::Generational; }

  HeapSettings heap;
  mutable Random random;
};

struct ErraticTrigger : Erratic<TriggerPolicy> {
  using Erratic::Erratic;
  std::optional<Trigger> decide(const TriggerSnapshot& snapshot) const override {
    if (random.chance(0.8)) return {};
    const bool old = snapshot.old.state == OldState::Idle && random.chance(0.3);
    if (old) return Trigger{CycleKind::Old, "chance"};
    return Trigger{random.chance(0.1) ? CycleKind::Global : CycleKind::Young, "chance"};
  }
};

struct ErraticCollectionSet : Erratic<CollectionSetPolicy> {
  using Erratic::Erratic;
  RegionChoice choose(const EvacuationSnapshot& snapshot) const override {
    RegionChoice choice{.promote_in_pause = random.chance(0.5)};
    for (const auto offered : {snapshot.mixed_candidates, snapshot.regions}) {
      for (const RegionSnapshot& region : offered) {
        if (is_generational() && region.generation == Generation::Young && random.chance(0.1)) {
          choice.promote_in_place.push_back(region);
        } else if (!region.humongous && random.chance(0.5)) {
          choice.evacuate.push_back(region);
        }
      }
    }
    return choice;
  }
  RegionList mixed_candidates(std::span<const RegionSnapshot> old_regions,
                              RegionSize /*region_size*/) const override {
    RegionList candidates(old_regions.rbegin(), old_regions.rend());
    std::erase_if(candidates, [&](const RegionSnapshot&) { return random.chance(0.5); });
    return candidates;
  }
};

struct ErraticBudgeting : Erratic<BudgetingPolicy> {
  using Erratic::Erratic;
  EvacuationPlan plan(const EvacuationSnapshot& snapshot,
                      const RegionChoice& choice) const override {
    EvacuationPlan plan{.promote_in_pause = choice.promote_in_pause,
                        .overflow = random.chance(0.5)};
    for (const RegionSnapshot& region : choice.evacuate) plan.collection_set.push_back(region.id);
    for (const RegionSnapshot& region : choice.promote_in_place) {
      plan.promote_in_place.push_back(region.id);
    }
    const RegionSize size = snapshot.heap.region_size;
    plan.loan = up_to(snapshot.heap.old.free_regions);
    plan.allocation_supplement = up_to(snapshot.heap.old.free_regions - plan.loan);
    const Bytes old = snapshot.heap.old.available - size * (plan.loan + plan.allocation_supplement);
    plan.budgets[Account::Young] = up_to(snapshot.heap.young.available + size * plan.loan);
    plan.budgets[Account::Old] = up_to(old);
    plan.budgets[Account::Promotion] = old - plan.budgets[Account::Old];
    return plan;
  }
};

struct ErraticTenuring : Erratic<TenuringPolicy> {
  using Erratic::Erratic;
  Age initial_threshold() const override { return Age(1) + up_to(up_to(kOldestAge)); }
  Age threshold(const TenuringSnapshot& /*snapshot*/) const override { return initial_threshold(); }
};

struct ErraticSizing : Erratic<SizingPolicy> {
  using Erratic::Erratic;
  SizingPlan plan(const SizingSnapshot& snapshot) const override {
    return {.old_capacity = is_generational() ? up_to(total_regions(snapshot.heap)) : RegionCount(),
            .evacuation_reserve = up_to(up_to(up_to(snapshot.heap.capacity())))};
  }
  RegionCount tenured_by_compaction(const CompactionSnapshot& snapshot) const override {
    return up_to(snapshot.survivors);
  }
};

struct ErraticRecovery : Erratic<RecoveryPolicy> {
  using Erratic::Erratic;
  Recovery on_failure(const FailureSnapshot& snapshot) const override {
    const bool copy = snapshot.request >= FailedRequest::YoungCopy;
    if (copy && random.chance(0.5)) return Recovery::Continue;
    return random.chance(0.2) ? Recovery::Full : Recovery::Degenerate;
  }
  bool upgrade_to_full() const override { return random.chance(0.2); }
  bool out_of_memory() const override { return false; }
};

// These two are called from any thread, so their chance comes from what they are shown.

struct ErraticLabs : Erratic<LabPolicy> {
  using Erratic::Erratic;
  Words next_size(const LabRequest& request) const override {
    return Words(Random(request.unclaimed.count())
                     .between(heap.smallest_lab.count(), heap.largest_lab.count()));
  }
};

struct ErraticPacing : Erratic<PacingPolicy> {
  using Erratic::Erratic;
  Pacing method() const override { return all_of<Pacing>()[heap.seed % kEnumSize<Pacing>]; }
  std::optional<std::uint64_t> debtor_tlab_divisor() const override { return 16; }
  std::optional<Bytes> allowance(const PacingSnapshot& snapshot) const override {
    return snapshot.heap.mutator_available.scaled(2 *
                                                  Random(snapshot.work_done.count()).fraction());
  }
};

template <class... Concrete>
void add_each(PolicyRegistry& policies) {
  (policies.add<Concrete>({"erratic", "Answers at random."}), ...);
}

}  // namespace
}  // namespace evaclab

void evaclab_add_policies(evaclab::PolicyRegistry& policies) {
  using namespace evaclab;
  add_each<ErraticTrigger, ErraticCollectionSet, ErraticBudgeting, ErraticTenuring, ErraticSizing,
           ErraticRecovery, ErraticLabs, ErraticPacing>(policies);
}
