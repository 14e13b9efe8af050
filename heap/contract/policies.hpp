#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "heap/contract/events.hpp"
#include "heap/contract/plans.hpp"

namespace evaclab {

enum class PolicyKind {
  Trigger,
  CollectionSet,
  Budgeting,
  Tenuring,
  Labs,
  Sizing,
  Pacing,
  Recovery
};
/// Each is also the option that chooses a policy of the kind.
constexpr auto names_of(PolicyKind /*tag*/) {
  return enum_names("trigger", "collection-set", "budgeting", "tenuring", "lab-sizing",
                    "generation-sizing", "pacing", "recovery");
}

/// A decision depends on its snapshot and on what the policy has observed, and on nothing else:
/// no policy reads a clock or the heap. An answer that breaks a rule stated here ends the run.
class Policy {
 public:
  virtual ~Policy() = default;
};

/// Only the controller calls these.
class LearningPolicy : public Policy {
 public:
  /// Called as each cycle ends, before the generations are resized.
  virtual void observe(const CycleRecord& /*cycle*/) {}
};

class TriggerPolicy : public LearningPolicy {
 public:
  static constexpr PolicyKind kKind = PolicyKind::Trigger;

  /// Called before each `decide`, and as each cycle ends.
  virtual void sample(const TriggerSnapshot& /*snapshot*/) {}
  /// Asked while no cycle runs or only old marking does. The answer is Young, Global, or while old
  /// is idle Old, and it names its rule.
  virtual std::optional<Trigger> decide(const TriggerSnapshot& snapshot) const = 0;
  /// Asked after each `sample`: the positive time until the next `decide`. Without one, that comes
  /// at least every 10 ms, and whenever mutators have used an eighth of what was left.
  virtual std::optional<Duration> poll_interval(const TriggerSnapshot& /*snapshot*/) const {
    return std::nullopt;
  }
  /// For the sizing policy, as each cycle ends: what young could give up before a rule would fire.
  virtual std::optional<Bytes> runway(const TriggerSnapshot& /*snapshot*/) { return std::nullopt; }
};

class CollectionSetPolicy : public LearningPolicy {
 public:
  static constexpr PolicyKind kKind = PolicyKind::CollectionSet;

  virtual RegionChoice choose(const EvacuationSnapshot& snapshot) const = 0;
  /// After an old marking: which of these regular old regions `choose` is to be offered in young
  /// cycles, until it has taken them all. Old is not marked again before that.
  virtual RegionList mixed_candidates(std::span<const RegionSnapshot> old_regions,
                                      RegionSize region_size) const = 0;
};

class BudgetingPolicy : public LearningPolicy {
 public:
  static constexpr PolicyKind kKind = PolicyKind::Budgeting;

  /// Keeps as much of `choice` as it can pay for.
  virtual EvacuationPlan plan(const EvacuationSnapshot& snapshot,
                              const RegionChoice& choice) const = 0;
};

class TenuringPolicy : public LearningPolicy {
 public:
  static constexpr PolicyKind kKind = PolicyKind::Tenuring;

  /// The threshold until the first census. Every threshold is from 1 to `kNeverTenure`.
  virtual Age initial_threshold() const = 0;
  virtual Age threshold(const TenuringSnapshot& snapshot) const = 0;
};

class SizingPolicy : public LearningPolicy {
 public:
  static constexpr PolicyKind kKind = PolicyKind::Sizing;

  virtual SizingPlan plan(const SizingSnapshot& snapshot) const = 0;
  /// How many of the `survivors` regions that a full compaction fills are to be old.
  virtual RegionCount tenured_by_compaction(const CompactionSnapshot& snapshot) const = 0;
};

class RecoveryPolicy : public LearningPolicy {
 public:
  static constexpr PolicyKind kKind = PolicyKind::Recovery;

  virtual Recovery on_failure(const FailureSnapshot& snapshot) const = 0;
  /// Asked after observing a degenerated cycle. The heap also upgrades as `rules` says,
  /// or if a copy failed in the pause and `on_failure` does not continue.
  virtual bool upgrade_to_full() const = 0;
  /// Asked after observing a full cycle: whether they have become futile, so that the waiting
  /// allocations fail even though they would fit.
  virtual bool out_of_memory() const = 0;
  virtual RescueRules rules() const { return {}; }
};

/// Called from any thread.
class LabPolicy : public Policy {
 public:
  static constexpr PolicyKind kKind = PolicyKind::Labs;

  /// From the heap's `smallest_lab` to its `largest_lab`. A larger object is placed outside a LAB.
  virtual Words next_size(const LabRequest& request) const = 0;
};

enum class Pacing { None, Sleep, Assist };
constexpr auto names_of(Pacing /*tag*/) { return enum_names("none", "sleep", "assist"); }

/// Called from any thread.
class PacingPolicy : public Policy {
 public:
  static constexpr PolicyKind kKind = PolicyKind::Pacing;

  /// A mutator beyond its allowance sleeps in steps of 1 ms for up to `longest_sleep`, or for up to
  /// 1 ms runs GC steps and naps while there are none. Then it allocates anyway. Both asked once.
  virtual Pacing method() const = 0;
  virtual Duration longest_sleep() const { return std::chrono::milliseconds(10); }
  /// What all mutators together may have allocated since the phase began; absent for no limit.
  virtual std::optional<Bytes> allowance(const PacingSnapshot& snapshot) const = 0;
  /// The TLAB of a mutator that is still beyond its allowance is at most what is free, over this
  /// and over the number of threads. Never zero; absent for the usual size. Asked once.
  virtual std::optional<std::uint64_t> debtor_tlab_divisor() const { return std::nullopt; }
};

struct Policies {
  std::unique_ptr<TriggerPolicy> trigger;
  std::unique_ptr<CollectionSetPolicy> collection_set;
  std::unique_ptr<BudgetingPolicy> budgeting;
  std::unique_ptr<TenuringPolicy> tenuring;
  std::unique_ptr<SizingPolicy> sizing;
  std::unique_ptr<RecoveryPolicy> recovery;
  std::unique_ptr<LabPolicy> labs;
  std::unique_ptr<PacingPolicy> pacing;
  EnumMap<PolicyKind, std::string> names;
};

/// A policy threw, or broke a rule of this contract. The message names it, and is for the user.
class PolicyFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace evaclab
