#pragma once

#include "harness/model/log_findings.hpp"
#include "harness/model/run_result.hpp"

namespace evaclab::jvm_log {

/// Why a cycle that has a failure degenerated, was full, or failed a copy.
CauseKind cause_of(const LoggedCycle& cycle, const JvmSetup& setup);

/// Counts the causes, and advises on each from the worst of its cycles.
class CauseTally {
 public:
  void add(const LoggedCycle& cycle);
  /// The commonest first.
  std::vector<Cause> causes(const JvmSetup& setup) const;

  struct Figures {
    std::uint64_t cycles = 0;
    std::optional<Bytes> largest_request;
    std::optional<Bytes> most_free;
    Bytes most_after;
    std::optional<Bytes> committed;
  };

 private:
  EnumMap<CauseKind, Figures> figures_;
};

/// Flags for a command line, behind the one that unlocks them if any of them needs that.
std::string flag_line(const std::vector<std::string>& flags);
/// "-XX:MaxHeapSize=..." for half as much again, or for `least` if that is more.
std::string larger_heap_flag(std::optional<Bytes> heap, Bytes least = {});

}  // namespace evaclab::jvm_log
