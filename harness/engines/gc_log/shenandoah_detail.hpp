#pragma once

#include "harness/engines/gc_log/scan.hpp"
#include "harness/model/log_findings.hpp"

namespace evaclab::jvm_log {

/// Reads a line that tells of the cycle in progress and of nothing else: its plan, census,
/// pacing or CPU time. False if it is no such line.
bool read_shenandoah_detail(Text text, const JvmSetup& setup, LoggedCycle& cycle);

}  // namespace evaclab::jvm_log
