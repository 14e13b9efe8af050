#pragma once

#include "policies/jdk/release.hpp"
#include "policies/trigger/rule.hpp"

namespace evaclab::jdk {

/// The rules that start a marking of old. They are asked only while it is idle.
class OldTrigger {
 public:
  static std::vector<PolicyParameter> parameters(Release release,
                                                 std::vector<PolicyParameter> shared);
  OldTrigger(const PolicySettings& settings, Release release);

  void sample(const TriggerSnapshot& snapshot) { latest_end_ = latest_end_.value_or(snapshot.now); }
  void observe(const CycleRecord& cycle);
  Verdict decide(const TriggerSnapshot& snapshot) const;

 private:
  Verdict when_scattered(const HeapSnapshot& heap) const;
  Verdict when_grown(const HeapSnapshot& heap) const;

  PolicySettings settings_;
  Release release_;
  /// At its latest marking; zero until one has found something.
  Bytes live_;
  Percent growth_;
  unsigned young_cycles_in_a_row_ = 0;
  RegionCount span_;
  bool has_looked_ = false;
  std::optional<Instant> latest_end_;
};

}  // namespace evaclab::jdk
