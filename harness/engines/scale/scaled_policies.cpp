#include "harness/engines/scale/scaled_policies.hpp"

#include <algorithm>
#include <utility>

#include "harness/engines/scale/rescale.hpp"

namespace evaclab {
namespace {

template <class Interface>
struct Scaled : Interface {
  Scaled(std::unique_ptr<Interface> full_size, unsigned scale)
      : policy(std::move(full_size)), up(Rescale::up(scale)), down(Rescale::down(scale)) {}

  RegionList full_size(std::span<const RegionSnapshot> regions) const {
    return up(RegionList(regions.begin(), regions.end()));
  }

  auto with_full_size(const EvacuationSnapshot& snapshot, const auto& ask) const {
    const RegionList regions = full_size(snapshot.regions);
    const RegionList candidates = full_size(snapshot.mixed_candidates);
    EvacuationSnapshot shown = up(snapshot);
    shown.regions = regions;
    shown.mixed_candidates = candidates;
    return down(ask(shown));
  }

  std::unique_ptr<Interface> policy;
  Rescale up;
  Rescale down;
};

template <class Interface>
struct ScaledLearner : Scaled<Interface> {
  using Scaled<Interface>::Scaled;
  void observe(const CycleRecord& cycle) override { this->policy->observe(this->up(cycle)); }
};

struct ScaledTrigger final : ScaledLearner<TriggerPolicy> {
  using ScaledLearner::ScaledLearner;
  void sample(const TriggerSnapshot& snapshot) override { policy->sample(up(snapshot)); }
  std::optional<Trigger> decide(const TriggerSnapshot& snapshot) const override {
    return policy->decide(up(snapshot));
  }
  std::optional<Duration> poll_interval(const TriggerSnapshot& snapshot) const override {
    return policy->poll_interval(up(snapshot));
  }
  std::optional<Bytes> runway(const TriggerSnapshot& snapshot) override {
    return down(policy->runway(up(snapshot)));
  }
};

struct ScaledCollectionSet final : ScaledLearner<CollectionSetPolicy> {
  using ScaledLearner::ScaledLearner;
  RegionChoice choose(const EvacuationSnapshot& snapshot) const override {
    return with_full_size(snapshot, [&](const auto& shown) { return policy->choose(shown); });
  }
  RegionList mixed_candidates(std::span<const RegionSnapshot> old_regions,
                              RegionSize region_size) const override {
    return down(policy->mixed_candidates(full_size(old_regions), up(region_size)));
  }
};

struct ScaledBudgeting final : ScaledLearner<BudgetingPolicy> {
  using ScaledLearner::ScaledLearner;
  EvacuationPlan plan(const EvacuationSnapshot& snapshot,
                      const RegionChoice& choice) const override {
    return with_full_size(snapshot,
                          [&](const auto& shown) { return policy->plan(shown, up(choice)); });
  }
};

struct ScaledTenuring final : ScaledLearner<TenuringPolicy> {
  using ScaledLearner::ScaledLearner;
  Age initial_threshold() const override { return policy->initial_threshold(); }
  Age threshold(const TenuringSnapshot& snapshot) const override {
    return policy->threshold(up(snapshot));
  }
};

struct ScaledSizing final : ScaledLearner<SizingPolicy> {
  using ScaledLearner::ScaledLearner;
  SizingPlan plan(const SizingSnapshot& snapshot) const override {
    return down(policy->plan(up(snapshot)));
  }
  RegionCount tenured_by_compaction(const CompactionSnapshot& snapshot) const override {
    return policy->tenured_by_compaction(up(snapshot));
  }
};

struct ScaledRecovery final : ScaledLearner<RecoveryPolicy> {
  using ScaledLearner::ScaledLearner;
  Recovery on_failure(const FailureSnapshot& snapshot) const override {
    return policy->on_failure(snapshot);
  }
  bool upgrade_to_full() const override { return policy->upgrade_to_full(); }
  bool out_of_memory() const override { return policy->out_of_memory(); }
  RescueRules rules() const override { return policy->rules(); }
};

struct ScaledLabs final : Scaled<LabPolicy> {
  ScaledLabs(std::unique_ptr<LabPolicy> labs, unsigned scale, Words least)
      : Scaled(std::move(labs), scale), smallest(least) {}
  Words next_size(const LabRequest& request) const override {
    // Rounding down would keep a LAB of a few words from ever growing by a fraction.
    const Words wanted = policy->next_size(up(request));
    return std::max(down(wanted + up(Words(1)) - Words(1)), smallest);
  }

  Words smallest;
};

struct ScaledPacing final : Scaled<PacingPolicy> {
  using Scaled::Scaled;
  Pacing method() const override { return policy->method(); }
  Duration longest_sleep() const override { return policy->longest_sleep(); }
  std::optional<Bytes> allowance(const PacingSnapshot& snapshot) const override {
    return down(policy->allowance(up(snapshot)));
  }
  std::optional<std::uint64_t> debtor_tlab_divisor() const override {
    return policy->debtor_tlab_divisor();
  }
};

}  // namespace

Policies scaled(Policies policies, const HeapSettings& heap, unsigned scale) {
  if (scale == 1) return policies;
  return {std::make_unique<ScaledTrigger>(std::move(policies.trigger), scale),
          std::make_unique<ScaledCollectionSet>(std::move(policies.collection_set), scale),
          std::make_unique<ScaledBudgeting>(std::move(policies.budgeting), scale),
          std::make_unique<ScaledTenuring>(std::move(policies.tenuring), scale),
          std::make_unique<ScaledSizing>(std::move(policies.sizing), scale),
          std::make_unique<ScaledRecovery>(std::move(policies.recovery), scale),
          std::make_unique<ScaledLabs>(std::move(policies.labs), scale, heap.smallest_lab),
          std::make_unique<ScaledPacing>(std::move(policies.pacing), scale),
          policies.names};
}

}  // namespace evaclab
