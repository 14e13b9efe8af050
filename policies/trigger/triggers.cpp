#include <algorithm>
#include <chrono>
#include <vector>

#include "policies/built_in.hpp"
#include "policies/idleness.hpp"
#include "policies/trigger/adaptive.hpp"
#include "policies/trigger/costs.hpp"
#include "policies/trigger/old_growth.hpp"
#include "policies/tunable.hpp"

namespace evaclab {
namespace {

constexpr Tunable<Percent> kAllocationVolume{
    "allocation-volume",
    {10},
    {0},
    {100},
    "A cycle starts once this percentage of young has been allocated since the last began."};
constexpr Tunable<unsigned> kYoungCyclesPerOld{
    "young-cycles-per-old",   4, 1, 100, "Young cycles between two markings of old.",
    idle::without_generations};
constexpr Tunable<Duration> kLongestOldTurn{
    "longest-old-turn",
    std::chrono::milliseconds(100),
    Duration::zero(),
    std::chrono::seconds(1),
    "Young cycles wait for old marking for half of their own length, so that it cannot starve, but "
    "no longer than this.",
    idle::without_generations};
constexpr Tunable<unsigned> kMostUnmixedCycles{
    "unmixed-cycles",
    8,
    1,
    1000,
    "A global cycle follows this many that had no room for a waiting old region, since old cannot "
    "be marked meanwhile.",
    idle::without_generations};
/// With that, old marking gets a third of the workers' time while young cycles run back to back.
constexpr int kOldTurnsInYoungCycle = 2;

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
  explicit AllocationVolumeTrigger(Percent volume) : volume_(volume) {}

  void observe(const CycleRecord& cycle) override {
    at_last_start_ = std::max(at_last_start_, cycle.before.allocated);
  }
  Verdict decide(const TriggerSnapshot& snapshot) const override {
    const Bytes allocated = snapshot.heap.allocated.minus_or_zero(at_last_start_);
    if (allocated <= volume_.of(young_capacity(snapshot.heap))) return {};
    return start(CycleKind::Young, "allocation-volume", "{:.1f} MiB allocated since the last cycle",
                 to_mebibytes(allocated));
  }

 private:
  Percent volume_;
  Bytes at_last_start_;
};

class BackToBackTrigger final : public TriggerPolicy {
 public:
  explicit BackToBackTrigger(unsigned young_per_old) : young_per_old_(young_per_old) {}

  void observe(const CycleRecord& cycle) override {
    young_cycles_ = marked_old(cycle) ? 0 : young_cycles_ + 1;
  }
  Verdict decide(const TriggerSnapshot& snapshot) const override {
    const bool old = snapshot.old.state == OldState::Idle && !snapshot.heap.old.used.is_zero() &&
                     young_cycles_ >= young_per_old_;
    return start(old ? CycleKind::Old : CycleKind::Young, "aggressive", "cycles run back to back");
  }

 private:
  unsigned young_per_old_;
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
  Regulator(std::unique_ptr<TriggerPolicy> rules, const PolicyContext& context)
      : rules_(std::move(rules)),
        mode_(context.heap.mode),
        longest_old_turn_(kLongestOldTurn.in(context.settings)),
        most_unmixed_(kMostUnmixedCycles.in(context.settings)) {}

  void sample(const TriggerSnapshot& snapshot) override {
    rules_->sample(snapshot);
    if (snapshot.old.state != OldState::Evacuating) unmixed_cycles_ = 0;
  }

  void observe(const CycleRecord& cycle) override {
    rules_->observe(cycle);
    unmixed_cycles_ = cycle.kind == CycleKind::Young ? unmixed_cycles_ + 1 : 0;
    if (is_young_or_mixed(cycle.kind)) {
      old_turn_ = std::min(longest_old_turn_, (cycle.end - cycle.start) / kOldTurnsInYoungCycle);
    }
  }

  Verdict decide(const TriggerSnapshot& snapshot) const override {
    if (snapshot.old.state == OldState::Marking && snapshot.old_marking_turn < old_turn_) return {};
    Verdict verdict = rules_->decide(snapshot);
    if (verdict && mode_ != Mode::Generational) verdict->kind = CycleKind::Global;
    if (!verdict || unmixed_cycles_ < most_unmixed_) return verdict;
    return start(CycleKind::Global, "mixed-stalled", "no room to evacuate old in {} cycles",
                 unmixed_cycles_);
  }

 private:
  std::unique_ptr<TriggerPolicy> rules_;
  Mode mode_;
  Duration longest_old_turn_;
  unsigned most_unmixed_;
  /// How long old marking may run before a young cycle interrupts it.
  Duration old_turn_{};
  /// Young cycles in a row that left waiting candidates alone.
  unsigned unmixed_cycles_ = 0;
};

class NoTrigger final : public TriggerPolicy {
 public:
  Verdict decide(const TriggerSnapshot& /*snapshot*/) const override { return {}; }
};

/// The rules in turn, and then the guaranteed interval.
template <class... Rule>
std::unique_ptr<TriggerPolicy> first_rule_of(const PolicyContext& context, Rule... own) {
  Rules rules;
  (rules.push_back(std::make_unique<Rule>(std::move(own))), ...);
  const Duration interval = context.settings.guaranteed_interval_in_force();
  if (interval > Duration::zero()) rules.push_back(std::make_unique<IntervalTrigger>(interval));
  return std::make_unique<FirstOf>(std::move(rules));
}

/// Rules for young, with Shenandoah's for old around them.
template <class... Rule>
std::unique_ptr<TriggerPolicy> with_old_rules(const PolicyContext& context, Rule... own) {
  std::unique_ptr<TriggerPolicy> rules = first_rule_of(context, std::move(own)...);
  if (context.heap.mode == Mode::Generational) {
    rules = std::make_unique<OldGrowthTrigger>(context.settings, std::move(rules));
  }
  return std::make_unique<Regulator>(std::move(rules), context);
}

}  // namespace

void add_triggers(PolicyRegistry& registry) {
  const auto named = [](Heuristic heuristic) { return std::string(name_of(heuristic)); };
  const auto regulated = declare({}, kLongestOldTurn, kMostUnmixedCycles);
  const auto with_old = OldGrowthTrigger::parameters(regulated);
  registry.add<TriggerPolicy>({built_in::kStatisticsTrigger,
                               "Shenandoah's forecast from the allocation rate and the cycle time.",
                               AdaptiveTrigger::parameters(with_old)},
                              [](const PolicyContext& context) {
                                return with_old_rules(context, AdaptiveTrigger(context.settings));
                              });
  registry.add<Regulator>({built_in::kCostTrigger,
                           "As late as the measured phases allow, and old when collecting it pays.",
                           CostTrigger::parameters(regulated)},
                          [](const PolicyContext& context) {
                            return std::make_unique<Regulator>(
                                first_rule_of(context, CostTrigger(context.settings)), context);
                          });
  registry.add<TriggerPolicy>(
      {named(Heuristic::Static), "When less than --min-free-threshold is free.", with_old},
      [](const PolicyContext& context) {
        return with_old_rules(context, FreeSpaceTrigger(context.settings.min_free_threshold));
      });
  registry.add<TriggerPolicy>(
      {named(Heuristic::Compact), "The same, and after a little allocation.",
       declare(with_old, kAllocationVolume)},
      [](const PolicyContext& context) {
        return with_old_rules(context, FreeSpaceTrigger(context.settings.min_free_threshold),
                              AllocationVolumeTrigger(kAllocationVolume.in(context.settings)));
      });
  registry.add<Regulator>(
      {named(Heuristic::Aggressive), "Back to back.", declare(regulated, kYoungCyclesPerOld)},
      [](const PolicyContext& context) {
        return std::make_unique<Regulator>(
            std::make_unique<BackToBackTrigger>(kYoungCyclesPerOld.in(context.settings)), context);
      });
  registry.add<NoTrigger>(
      {named(Heuristic::Passive), "Never: only a failed allocation starts a cycle."});
}

}  // namespace evaclab
