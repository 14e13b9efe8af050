#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "harness/engines/measure/request_log.hpp"
#include "mutators/workload.hpp"

namespace evaclab {

/// One thread's requests, in order.
class Schedule {
 public:
  Schedule(const Workload& workload, const WorkloadContext& context, unsigned thread)
      : workload_(workload),
        nanoseconds_apart_(1e9 / context.rate),
        stride_(context.threads),
        next_(numbered(thread)) {}

  const Request& next() const { return next_; }
  void advance() { next_ = ahead(1); }

  /// Rounds up to the time between this thread's requests. A schedule that slips by that much keeps
  /// its place among the other threads'.
  Duration in_whole_turns(Duration time) const;

  /// How long the waiting requests have been due at `now`: at most `most` of them, and only those
  /// scheduled before `cutoff`. Takes time for each bucket of the histogram, not for each request.
  std::vector<Missed> backlog(Duration cutoff, Duration now, std::uint64_t most) const;

 private:
  /// Far enough off to mean never, and near enough to add to an `Instant`.
  static constexpr double kNeverNanoseconds = 0x1p61;

  Request ahead(std::uint64_t steps) const { return numbered(next_.number + steps * stride_); }

  Request numbered(std::uint64_t number) const {
    const double steady =
        std::min(static_cast<double>(number) * nanoseconds_apart_, kNeverNanoseconds);
    return {number, workload_.reschedule(Duration(static_cast<Duration::rep>(steady)))};
  }

  const Workload& workload_;
  double nanoseconds_apart_;
  std::uint64_t stride_;
  Request next_;
};

}  // namespace evaclab
