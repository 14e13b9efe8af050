#include "policies/trigger/heuristics.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

#include "policies/trigger/adaptive.hpp"
#include "policies/trigger/costs.hpp"
#include "policies/trigger/old_growth.hpp"

namespace evaclab {
namespace {

using Rules = std::vector<std::unique_ptr<TriggerPolicy>>;

class FreeSpaceTrigger final : public TriggerPolicy {
 public:
  explicit FreeSpaceTrigger(Percent min_free) : min_free_(min_free) {}

  Verdict decide(const TriggerSnapshot& snapshot) const override {
    return low_on_space(snapshot.heap, min_free_, "min-free");
  }

 private:
  Percent min_free_;
};

class AllocationVolumeTrigger final : public TriggerPolicy {
 public:
  void observe(const CycleRecord& cycle) override {
    at_last_start_ = std::max(at_last_start_, cycle.before.allocated);
  }
  Verdict decide(const TriggerSnapshot& snapshot) const override {
    const Bytes allocated = snapshot.heap.allocated.minus_or_zero(at_last_start_);
    if (allocated <= kVolume.of(young_capacity(snapshot.heap))) return {};
    return start(CycleKind::Young, "allocation-volume", "{:.1f} MiB allocated since the last cycle",
                 to_mebibytes(allocated));
  }

 private:
  static constexpr Percent kVolume{10};

  Bytes at_last_start_;
};

class BackToBackTrigger final : public TriggerPolicy {
 public:
  void observe(const CycleRecord& cycle) override {
    young_cycles_ = marked_old(cycle) ? 0 : young_cycles_ + 1;
  }
  Verdict decide(const TriggerSnapshot& snapshot) const override {
    const bool old = snapshot.old.state == OldState::Idle && !snapshot.heap.old.used.is_zero() &&
                     young_cycles_ >= kYoungCyclesPerOld;
    return start(old ? CycleKind::Old : CycleKind::Young, "aggressive", "cycles run back to back");
  }

 private:
  static constexpr unsigned kYoungCyclesPerOld = 4;

  unsigned young_cycles_ = 0;
};

class IntervalTrigger final : public TriggerPolicy {
 public:
  explicit IntervalTrigger(Duration interval) : interval_(interval) {}

  void sample(const TriggerSnapshot& snapshot) override { since_ = since_.value_or(snapshot.now); }
  void observe(const CycleRecord& cycle) override { since_ = cycle.end; }
  Verdict decide(const TriggerSnapshot& snapshot) const override {
    const Duration idle = snapshot.now - since_.value_or(snapshot.now);
    if (idle <= interval_) return {};
    return start(CycleKind::Young, "guaranteed-interval", "no cycle for {:.3f} s",
                 to_seconds(idle));
  }

 private:
  Duration interval_;
  std::optional<Instant> since_;
};

class FirstOf final : public TriggerPolicy {
 public:
  explicit FirstOf(Rules rules) : rules_(std::move(rules)) {}

  void sample(const TriggerSnapshot& snapshot) override {
    for (const auto& rule : rules_) rule->sample(snapshot);
  }
  void observe(const CycleRecord& cycle) override {
    for (const auto& rule : rules_) rule->observe(cycle);
  }
  Verdict decide(const TriggerSnapshot& snapshot) const override {
    for (const auto& rule : rules_) {
      if (Verdict verdict = rule->decide(snapshot)) return verdict;
    }
    return {};
  }

 private:
  Rules rules_;
};

/// Fits the answer of the rules to the mode and to what old is doing.
class Regulator final : public TriggerPolicy {
 public:
  Regulator(std::unique_ptr<TriggerPolicy> rules, Mode mode)
      : rules_(std::move(rules)), mode_(mode) {}

  void sample(const TriggerSnapshot& snapshot) override {
    rules_->sample(snapshot);
    if (snapshot.old.state != OldState::Evacuating) unmixed_cycles_ = 0;
  }

  void observe(const CycleRecord& cycle) override {
    rules_->observe(cycle);
    unmixed_cycles_ = cycle.kind == CycleKind::Young ? unmixed_cycles_ + 1 : 0;
    if (is_young_or_mixed(cycle.kind)) {
      old_turn_ = std::min(kLongestOldTurn, (cycle.end - cycle.start) / 2);
    }
  }

  Verdict decide(const TriggerSnapshot& snapshot) const override {
    if (snapshot.old.state == OldState::Marking && snapshot.old_marking_turn < old_turn_) return {};
    Verdict verdict = rules_->decide(snapshot);
    if (verdict && mode_ != Mode::Generational) verdict->kind = CycleKind::Global;
    if (!verdict || unmixed_cycles_ < kMostUnmixedCycles) return verdict;
    return start(CycleKind::Global, "mixed-stalled", "no room to evacuate old in {} cycles",
                 unmixed_cycles_);
  }

 private:
  static constexpr Duration kLongestOldTurn = std::chrono::milliseconds(100);
  static constexpr unsigned kMostUnmixedCycles = 8;

  std::unique_ptr<TriggerPolicy> rules_;
  Mode mode_;
  /// How long old marking may run before a young cycle interrupts it, so that it cannot starve.
  Duration old_turn_{};
  /// Young cycles in a row that left waiting candidates alone. Old cannot be marked meanwhile.
  unsigned unmixed_cycles_ = 0;
};

std::unique_ptr<TriggerPolicy> rules_of(const PolicySettings& settings, Mode mode) {
  const Heuristic heuristic = settings.heuristic;
  if (heuristic == Heuristic::Passive) return std::make_unique<FirstOf>(Rules());
  if (heuristic == Heuristic::Aggressive) return std::make_unique<BackToBackTrigger>();

  const bool by_costs = heuristic == Heuristic::Adaptive && settings.trigger == TriggerModel::Costs;
  Rules rules;
  if (by_costs) {
    rules.push_back(std::make_unique<CostTrigger>());
  } else if (heuristic == Heuristic::Adaptive) {
    rules.push_back(std::make_unique<AdaptiveTrigger>(settings.min_free_threshold));
  } else {
    rules.push_back(std::make_unique<FreeSpaceTrigger>(settings.min_free_threshold));
  }
  if (heuristic == Heuristic::Compact) rules.push_back(std::make_unique<AllocationVolumeTrigger>());
  if (const Duration interval = settings.guaranteed_interval_in_force();
      interval > Duration::zero()) {
    rules.push_back(std::make_unique<IntervalTrigger>(interval));
  }
  auto young = std::make_unique<FirstOf>(std::move(rules));
  if (by_costs || mode != Mode::Generational) return young;
  return std::make_unique<OldGrowthTrigger>(settings, std::move(young));
}

}  // namespace

std::unique_ptr<TriggerPolicy> make_trigger(const PolicySettings& settings, Mode mode) {
  return std::make_unique<Regulator>(rules_of(settings, mode), mode);
}

}  // namespace evaclab
