#pragma once

#include <memory>

#include "policies/registry.hpp"

namespace evaclab {

/// `Wrapper<TriggerPolicy>` and the like pass every call to the policy that the description's
/// `wraps` names. Override the decision to change, and call `Wrapper::` for the usual answer.
template <class Interface>
class Wrapper;

template <class Interface>
class WrapperBase : public Interface {
 public:
  explicit WrapperBase(const PolicyContext& context)
      : wrapped_(static_cast<Interface*>(context.make_wrapped().release())) {}

 protected:
  Interface& wrapped() const { return *wrapped_; }

 private:
  std::unique_ptr<Interface> wrapped_;
};

template <class Interface>
class LearningWrapper : public WrapperBase<Interface> {
 public:
  using WrapperBase<Interface>::WrapperBase;
  void observe(const CycleRecord& cycle) override { this->wrapped().observe(cycle); }
};

template <>
class Wrapper<TriggerPolicy> : public LearningWrapper<TriggerPolicy> {
 public:
  using LearningWrapper::LearningWrapper;
  void sample(const TriggerSnapshot& snapshot) override { wrapped().sample(snapshot); }
  std::optional<Trigger> decide(const TriggerSnapshot& snapshot) const override {
    return wrapped().decide(snapshot);
  }
  std::optional<Duration> poll_interval(const TriggerSnapshot& snapshot) const override {
    return wrapped().poll_interval(snapshot);
  }
  std::optional<Bytes> runway(const TriggerSnapshot& snapshot) override {
    return wrapped().runway(snapshot);
  }
};

template <>
class Wrapper<CollectionSetPolicy> : public LearningWrapper<CollectionSetPolicy> {
 public:
  using LearningWrapper::LearningWrapper;
  RegionChoice choose(const EvacuationSnapshot& snapshot) const override {
    return wrapped().choose(snapshot);
  }
  RegionList mixed_candidates(std::span<const RegionSnapshot> old_regions,
                              RegionSize region_size) const override {
    return wrapped().mixed_candidates(old_regions, region_size);
  }
};

template <>
class Wrapper<BudgetingPolicy> : public LearningWrapper<BudgetingPolicy> {
 public:
  using LearningWrapper::LearningWrapper;
  EvacuationPlan plan(const EvacuationSnapshot& snapshot,
                      const RegionChoice& choice) const override {
    return wrapped().plan(snapshot, choice);
  }
};

template <>
class Wrapper<TenuringPolicy> : public LearningWrapper<TenuringPolicy> {
 public:
  using LearningWrapper::LearningWrapper;
  Age initial_threshold() const override { return wrapped().initial_threshold(); }
  Age threshold(const TenuringSnapshot& snapshot) const override {
    return wrapped().threshold(snapshot);
  }
};

template <>
class Wrapper<SizingPolicy> : public LearningWrapper<SizingPolicy> {
 public:
  using LearningWrapper::LearningWrapper;
  SizingPlan plan(const SizingSnapshot& snapshot) const override {
    return wrapped().plan(snapshot);
  }
  RegionCount tenured_by_compaction(const CompactionSnapshot& snapshot) const override {
    return wrapped().tenured_by_compaction(snapshot);
  }
};

template <>
class Wrapper<RecoveryPolicy> : public LearningWrapper<RecoveryPolicy> {
 public:
  using LearningWrapper::LearningWrapper;
  Recovery on_failure(const FailureSnapshot& snapshot) const override {
    return wrapped().on_failure(snapshot);
  }
  bool upgrade_to_full() const override { return wrapped().upgrade_to_full(); }
  bool out_of_memory() const override { return wrapped().out_of_memory(); }
  RescueRules rules() const override { return wrapped().rules(); }
};

template <>
class Wrapper<LabPolicy> : public WrapperBase<LabPolicy> {
 public:
  using WrapperBase::WrapperBase;
  Words next_size(const LabRequest& request) const override { return wrapped().next_size(request); }
};

template <>
class Wrapper<PacingPolicy> : public WrapperBase<PacingPolicy> {
 public:
  using WrapperBase::WrapperBase;
  Pacing method() const override { return wrapped().method(); }
  Duration longest_sleep() const override { return wrapped().longest_sleep(); }
  std::optional<Bytes> allowance(const PacingSnapshot& snapshot) const override {
    return wrapped().allowance(snapshot);
  }
  std::optional<std::uint64_t> debtor_tlab_divisor() const override {
    return wrapped().debtor_tlab_divisor();
  }
};

}  // namespace evaclab
