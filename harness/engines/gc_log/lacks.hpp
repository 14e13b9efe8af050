#pragma once

#include "harness/engines/gc_log/log_tally.hpp"

namespace evaclab::jvm_log {

/// Notes which kinds of line a whole log has, to tell what did not happen from what was not logged.
class Coverage {
 public:
  void add_step() { steps_ = true; }
  void add_cycle(const LoggedCycle& cycle);
  void add_safepoint() { safepoints_ = true; }
  void set_ours() { ours_ = true; }

  LogTally::Shown shown(const LogFindings& findings) const;
  std::vector<Lack> lacks(const LogFindings& findings) const;

 private:
  bool ours_ = false;
  bool steps_ = false;
  bool cycles_ = false;
  bool young_cycles_ = false;
  bool plans_ = false;
  bool pacing_ = false;
  bool census_ = false;
  bool promotion_ = false;
  bool allocation_ = false;
  bool safepoints_ = false;
};

}  // namespace evaclab::jvm_log
