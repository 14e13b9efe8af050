#pragma once

#include "harness/engines/gc_log/log_tally.hpp"

namespace evaclab::jvm_log {

/// Looks for the known ways in which a collector goes wrong without saying so.
class PathologyWatch {
 public:
  void add_cycle(const LoggedCycle& cycle);
  void add_old_reserve(Bytes total, Bytes longest) { old_reserve_ = {total, longest}; }

  std::vector<Pathology> found(const JvmSetup& setup, const LogTally& tally,
                               const Metrics& metrics) const;

 private:
  /// Cycles of one sort, of which only long runs count.
  struct Runs {
    void add(bool of_the_sort);

    std::uint64_t length = 0;
    std::uint64_t cycles = 0;
  };
  struct OldReserve {
    Bytes total;
    Bytes longest;
  };

  void add_shenandoahs(const JvmSetup& setup, const Metrics& metrics,
                       std::vector<Pathology>& all) const;

  Runs futile_;
  Runs restless_;
  std::optional<OldReserve> old_reserve_;
  /// During the latest run of futile cycles.
  std::optional<OldReserve> futile_reserve_;
  std::uint64_t backlog_ = 0;
  std::string last_reason_;
  std::optional<Instant> last_end_;
};

}  // namespace evaclab::jvm_log
