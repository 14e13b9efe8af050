#pragma once

#include <functional>
#include <optional>

#include "harness/engines/guard/conclusion.hpp"
#include "heap/base/machine.hpp"
#include "heap/contract/policies.hpp"
#include "heap/contract/settings.hpp"
#include "mutators/workload.hpp"

namespace evaclab {

class Recorder;
class Settling;
class Watchdog;

struct Load {
  /// Requests follow the workload context's rate in real time, rather than each other.
  bool open_loop = true;
  /// Absent to warm up until the heap has settled.
  std::optional<Duration> warmup;
  /// Exactly one of these bounds the measured window.
  std::optional<Duration> duration;
  std::optional<std::uint64_t> ops;
  /// Each request stands for this many.
  unsigned thinning = 1;
};

struct RunPlan {
  MachineSettings machine;
  HeapSettings heap;
  std::function<Policies()> policies;
  WorkloadType workload;
  Parameters parameters;
  WorkloadContext context;
  Load load;
};

/// Makes a heap and takes the workload through set-up, warm-up, the measured window and its audit,
/// on this executable's platform. A run that cannot wind down ends in `Watchdog::abandon` instead.
/// Throws `UsageError` if the workload refuses the plan. `settling` must hear the recorder.
Conclusion drive(const RunPlan& plan, Recorder& recorder, const Settling& settling,
                 Watchdog& watchdog);

}  // namespace evaclab
