#pragma once

#include "policies/jdk/forecast.hpp"
#include "policies/trigger/rule.hpp"

namespace evaclab::jdk {

/// The rules that start a cycle before mutators run out of space, for young or for the whole heap.
class SpaceTrigger {
 public:
  static std::vector<PolicyParameter> parameters(Release release,
                                                 std::vector<PolicyParameter> shared);
  /// It starts and learns from cycles of `kind`, which is Young or Global.
  SpaceTrigger(const PolicyContext& context, Release release, CycleKind kind);

  void sample(const TriggerSnapshot& snapshot);
  void observe(const CycleRecord& cycle);
  Verdict decide(const TriggerSnapshot& snapshot) const;
  Bytes runway(const TriggerSnapshot& snapshot) const;

 private:
  /// JDK 25's young goes by the capacity that it started with.
  Bytes nominal_capacity(const HeapSnapshot& heap) const;
  Bytes free_in(const HeapSnapshot& heap) const;
  Percent set_aside() const;
  void penalise(double points);

  PolicySettings settings_;
  Release release_;
  CycleKind kind_;
  bool generational_;
  std::unique_ptr<Forecast> forecast_;
  std::optional<Instant> latest_end_;
  unsigned concurrent_cycles_ = 0;
  /// Since the latest cycle.
  std::uint64_t polls_ = 0;
  bool was_late_ = false;
  SampleWindow free_at_end_;
  Percent penalty_;
};

}  // namespace evaclab::jdk
