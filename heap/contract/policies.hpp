#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "heap/contract/events.hpp"
#include "heap/contract/plans.hpp"

namespace evaclab {

/// A decision depends on its snapshot and on what the policy has observed, and on nothing else:
/// no policy reads a clock or the heap. Only the controller calls these.
class LearningPolicy {
 public:
  virtual ~LearningPolicy() = default;
  /// Called as each cycle ends, before the generations are resized.
  virtual void observe(const CycleRecord& /*cycle*/) {}
};

class TriggerPolicy : public LearningPolicy {
 public:
  /// Called before each `decide`, and as each cycle ends.
  virtual void sample(const TriggerSnapshot& /*snapshot*/) {}
  /// Asked while no cycle runs or only old marking does: at least every 10 ms, and whenever
  /// mutators have used an eighth of what was left. Old may be answered only while old is idle.
  virtual std::optional<Trigger> decide(const TriggerSnapshot& snapshot) const = 0;
};

class EvacuationPolicy : public LearningPolicy {
 public:
  virtual EvacuationPlan plan(const EvacuationSnapshot& snapshot) const = 0;
  /// Which regular old regions mixed cycles should evacuate after an old marking, best first.
  virtual std::vector<RegionSnapshot> mixed_candidates(std::span<const RegionSnapshot> old_regions,
                                                       RegionSize region_size) const = 0;
};

class TenuringPolicy : public LearningPolicy {
 public:
  /// The threshold until the first census.
  virtual Age initial_threshold() const = 0;
  virtual Age threshold(const TenuringSnapshot& snapshot) const = 0;
};

class SizingPolicy : public LearningPolicy {
 public:
  virtual SizingPlan plan(const SizingSnapshot& snapshot) const = 0;
  /// How many of the regions that a full compaction fills are to be old.
  virtual RegionCount tenured_by_compaction(const CompactionSnapshot& snapshot) const = 0;
};

class RecoveryPolicy : public LearningPolicy {
 public:
  virtual Recovery on_failure(const FailureSnapshot& snapshot) const = 0;
  /// Asked after observing a degenerated cycle. The heap also upgrades if an allocation still
  /// cannot be met after a cycle that was degenerated from its start, or if a copy failed in the
  /// pause and `on_failure` does not continue.
  virtual bool upgrade_to_full() const = 0;
  /// Asked after observing a full cycle: whether they have become futile, so that the waiting
  /// allocations fail even though they would fit.
  virtual bool out_of_memory() const = 0;
};

/// Called from any thread.
class LabPolicy {
 public:
  virtual ~LabPolicy() = default;
  /// An object larger than the answer is placed outside a LAB.
  virtual Words next_size(const LabRequest& request) const = 0;
};

enum class Pacing { None, Sleep, Assist };
constexpr auto names_of(Pacing /*tag*/) { return enum_names("none", "sleep", "assist"); }

/// Called from any thread.
class PacingPolicy {
 public:
  virtual ~PacingPolicy() = default;
  /// A mutator beyond its allowance sleeps in steps of 1 ms for up to 10 ms, or for up to 1 ms
  /// runs GC steps and naps while there are none. Then it allocates anyway, but after
  /// assisting in vain only a little.
  virtual Pacing method() const = 0;
  /// What all mutators together may have allocated since the phase began; absent for no limit.
  virtual std::optional<Bytes> allowance(const PacingSnapshot& snapshot) const = 0;
};

struct Policies {
  std::unique_ptr<TriggerPolicy> trigger;
  std::unique_ptr<EvacuationPolicy> evacuation;
  std::unique_ptr<TenuringPolicy> tenuring;
  std::unique_ptr<SizingPolicy> sizing;
  std::unique_ptr<RecoveryPolicy> recovery;
  std::unique_ptr<LabPolicy> labs;
  std::unique_ptr<PacingPolicy> pacing;
};

}  // namespace evaclab
