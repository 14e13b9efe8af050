#pragma once

#include "harness/engines/gc_log/log_tally.hpp"
#include "harness/engines/measure/futile_cycles.hpp"

namespace evaclab::jvm_log {

/// Looks for the known ways in which a collector goes wrong without saying so.
class PathologyWatch {
 public:
  void add_cycle(const LoggedCycle& cycle);
  void add_old_reserve(Bytes total, Bytes longest) { old_reserve_ = {total, longest}; }

  std::vector<Pathology> found(const JvmSetup& setup, const LogTally& tally,
                               const Metrics& metrics) const;

 private:
  void add_shenandoahs(const JvmSetup& setup, const Metrics& metrics,
                       std::vector<Pathology>& all) const;

  FutileMixedCycles futile_;
  CycleRuns restless_;
  std::optional<FutileMixedCycles::Tails> old_reserve_;
  std::uint64_t backlog_ = 0;
  std::string last_reason_;
  std::optional<Instant> last_end_;
};

}  // namespace evaclab::jvm_log
