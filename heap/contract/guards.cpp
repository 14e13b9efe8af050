#include "heap/contract/guards.hpp"

#include <fmt/core.h>

#include <functional>
#include <utility>

#include "heap/contract/rules.hpp"

namespace evaclab {
namespace {

struct GuardPost {
  const EnumMap<PolicyKind, std::string>& names;
  const HeapSettings& heap;
  EventSink* sink;
};

template <class Interface>
class Guard : public Interface {
 public:
  Guard(std::unique_ptr<Interface> policy, const GuardPost& post)
      : policy_(std::move(policy)),
        name_(post.names[Interface::kKind]),
        heap_(post.heap),
        sink_(post.sink) {}

 protected:
  template <class Call, class... Arguments>
  auto ask(std::string_view question, Call call, const Arguments&... arguments) const {
    std::string thrown;
    try {
      return std::invoke(call, *policy_, arguments...);
    } catch (...) {
      thrown = describe_current_exception();
    }
    accuse(fmt::format("threw from {}: {}", question, thrown));
  }

  void insist(const std::string& broken) const {
    if (!broken.empty()) accuse("broke the rule " + broken);
  }

  const HeapSettings& heap() const { return heap_; }

 private:
  // The sink hears first, since an exception might never get past a workload's own handlers.
  [[noreturn]] void accuse(const std::string& what) const {
    const std::string message = blame(Interface::kKind, name_, what);
    if (sink_ != nullptr) sink_->on_policy_fault(message);
    throw PolicyFault(message);
  }

  std::unique_ptr<Interface> policy_;
  std::string name_;
  HeapSettings heap_;
  EventSink* sink_;
};

template <class Interface>
struct LearningGuard : Guard<Interface> {
  using Guard<Interface>::Guard;
  void observe(const CycleRecord& cycle) override {
    this->ask("observe", &Interface::observe, cycle);
  }
};

struct TriggerGuard final : LearningGuard<TriggerPolicy> {
  using LearningGuard::LearningGuard;
  void sample(const TriggerSnapshot& snapshot) override {
    ask("sample", &TriggerPolicy::sample, snapshot);
  }
  std::optional<Trigger> decide(const TriggerSnapshot& snapshot) const override {
    std::optional<Trigger> trigger = ask("decide", &TriggerPolicy::decide, snapshot);
    insist(broken_rule(snapshot, trigger));
    return trigger;
  }
  std::optional<Duration> poll_interval(const TriggerSnapshot& snapshot) const override {
    const auto interval = ask("poll_interval", &TriggerPolicy::poll_interval, snapshot);
    insist(broken_rule(interval));
    return interval;
  }
  std::optional<Bytes> runway(const TriggerSnapshot& snapshot) override {
    return ask("runway", &TriggerPolicy::runway, snapshot);
  }
};

struct CollectionSetGuard final : LearningGuard<CollectionSetPolicy> {
  using LearningGuard::LearningGuard;
  RegionChoice choose(const EvacuationSnapshot& snapshot) const override {
    RegionChoice choice = ask("choose", &CollectionSetPolicy::choose, snapshot);
    insist(broken_rule(snapshot, choice, heap().mode));
    return choice;
  }
  RegionList mixed_candidates(std::span<const RegionSnapshot> old_regions,
                              RegionSize region_size) const override {
    RegionList candidates =
        ask("mixed_candidates", &CollectionSetPolicy::mixed_candidates, old_regions, region_size);
    insist(broken_rule(old_regions, candidates));
    return candidates;
  }
};

struct BudgetingGuard final : LearningGuard<BudgetingPolicy> {
  using LearningGuard::LearningGuard;
  EvacuationPlan plan(const EvacuationSnapshot& snapshot,
                      const RegionChoice& choice) const override {
    EvacuationPlan answer = ask("plan", &BudgetingPolicy::plan, snapshot, choice);
    insist(broken_rule(snapshot.heap, choice, answer, heap().mode));
    return answer;
  }
};

struct TenuringGuard final : LearningGuard<TenuringPolicy> {
  using LearningGuard::LearningGuard;
  Age initial_threshold() const override {
    const Age age = ask("initial_threshold", &TenuringPolicy::initial_threshold);
    insist(broken_rule(age));
    return age;
  }
  Age threshold(const TenuringSnapshot& snapshot) const override {
    const Age age = ask("threshold", &TenuringPolicy::threshold, snapshot);
    insist(broken_rule(age));
    return age;
  }
};

struct SizingGuard final : LearningGuard<SizingPolicy> {
  using LearningGuard::LearningGuard;
  SizingPlan plan(const SizingSnapshot& snapshot) const override {
    const SizingPlan answer = ask("plan", &SizingPolicy::plan, snapshot);
    insist(broken_rule(snapshot, answer, heap().mode));
    return answer;
  }
  RegionCount tenured_by_compaction(const CompactionSnapshot& snapshot) const override {
    const RegionCount tenured =
        ask("tenured_by_compaction", &SizingPolicy::tenured_by_compaction, snapshot);
    insist(broken_rule(snapshot, tenured));
    return tenured;
  }
};

struct RecoveryGuard final : LearningGuard<RecoveryPolicy> {
  using LearningGuard::LearningGuard;
  Recovery on_failure(const FailureSnapshot& snapshot) const override {
    const Recovery recovery = ask("on_failure", &RecoveryPolicy::on_failure, snapshot);
    insist(broken_rule(snapshot, recovery));
    return recovery;
  }
  bool upgrade_to_full() const override {
    return ask("upgrade_to_full", &RecoveryPolicy::upgrade_to_full);
  }
  bool out_of_memory() const override {
    return ask("out_of_memory", &RecoveryPolicy::out_of_memory);
  }
  RescueRules rules() const override { return ask("rules", &RecoveryPolicy::rules); }
};

struct LabGuard final : Guard<LabPolicy> {
  using Guard::Guard;
  Words next_size(const LabRequest& request) const override {
    const Words size = ask("next_size", &LabPolicy::next_size, request);
    insist(broken_rule(heap(), size));
    return size;
  }
};

class PacingGuard final : public Guard<PacingPolicy> {
 public:
  PacingGuard(std::unique_ptr<PacingPolicy> policy, const GuardPost& post)
      : Guard(std::move(policy), post),
        method_(ask("method", &PacingPolicy::method)),
        longest_sleep_(ask("longest_sleep", &PacingPolicy::longest_sleep)),
        divisor_(ask("debtor_tlab_divisor", &PacingPolicy::debtor_tlab_divisor)) {
    insist(broken_rule(method_, divisor_));
  }
  Pacing method() const override { return method_; }
  Duration longest_sleep() const override { return longest_sleep_; }
  std::optional<std::uint64_t> debtor_tlab_divisor() const override { return divisor_; }
  std::optional<Bytes> allowance(const PacingSnapshot& snapshot) const override {
    return ask("allowance", &PacingPolicy::allowance, snapshot);
  }

 private:
  Pacing method_;
  Duration longest_sleep_;
  std::optional<std::uint64_t> divisor_;
};

}  // namespace

Policies guard(Policies policies, const HeapSettings& heap, EventSink* sink) {
  const GuardPost post{policies.names, heap, sink};
  return {std::make_unique<TriggerGuard>(std::move(policies.trigger), post),
          std::make_unique<CollectionSetGuard>(std::move(policies.collection_set), post),
          std::make_unique<BudgetingGuard>(std::move(policies.budgeting), post),
          std::make_unique<TenuringGuard>(std::move(policies.tenuring), post),
          std::make_unique<SizingGuard>(std::move(policies.sizing), post),
          std::make_unique<RecoveryGuard>(std::move(policies.recovery), post),
          std::make_unique<LabGuard>(std::move(policies.labs), post),
          std::make_unique<PacingGuard>(std::move(policies.pacing), post),
          policies.names};
}

}  // namespace evaclab
