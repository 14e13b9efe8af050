#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "harness/engines/jvm/kept_process.hpp"
#include "harness/statistics/histogram.hpp"

namespace evaclab::java {

/// What a twin has told of its run so far. Its lines are a key and numbers, in this order:
///
///     load INSTANT                    set-up is over
///     alive                           some thread has got on since the last line
///     end INSTANT                     the window is over
///     served NANOSECONDS COUNT        latencies; likewise followed-up and missed
///     allocated BYTES                 in the window
///     checksum NUMBER                 the audit has passed
struct TwinReport {
  void read(const std::string& line);

  std::optional<Clock::time_point> load_start;
  std::optional<Clock::time_point> end;
  Histogram served;
  Histogram followed_up;
  Histogram missed;
  /// Once it is there, the histograms are whole.
  std::optional<Bytes> allocated;
  std::optional<std::uint64_t> checksum;
};

}  // namespace evaclab::java
