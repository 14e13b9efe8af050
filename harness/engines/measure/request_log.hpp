#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "harness/statistics/histogram.hpp"
#include "mutators/workload.hpp"

namespace evaclab {

struct Served {
  Duration latency;
  Operation operation;
  bool follow_up;
};

/// Requests that were never served, and had waited about equally long.
struct Missed {
  Duration wait;
  std::uint64_t requests;
};

/// Where mutators leave the latencies of the measured window, in batches. Its lock is never held
/// for longer than it takes to count one.
class RequestLog {
 public:
  struct Totals {
    std::uint64_t finished = 0;
    std::uint64_t missed = 0;
    /// By `Operation`, follow-ups included and missed requests not.
    std::vector<Histogram> operations;
  };

  /// Each request counts as `weight`.
  explicit RequestLog(std::size_t operations, unsigned weight = 1) : weight_(weight) {
    totals_.operations.resize(operations);
  }

  void add(std::span<const Served> batch);
  void add_missed(std::span<const Missed> backlog);

  /// Replaces `interval` by the requests since the last call.
  void take_interval(Histogram& interval);
  Totals totals() const;

 private:
  unsigned weight_;
  mutable std::mutex mutex_;
  Histogram interval_;
  Totals totals_;
};

}  // namespace evaclab
