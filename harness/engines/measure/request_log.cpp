#include "harness/engines/measure/request_log.hpp"

namespace evaclab {

void RequestLog::add(std::span<const Served> batch) {
  if (batch.empty()) return;
  const std::scoped_lock lock(mutex_);
  for (const Served& served : batch) {
    totals_.operations[static_cast<std::size_t>(served.operation)].record(served.latency);
    if (served.follow_up) continue;
    interval_.record(served.latency, weight_);
    totals_.finished += weight_;
  }
}

void RequestLog::add_missed(std::span<const Missed> backlog) {
  const std::scoped_lock lock(mutex_);
  for (const Missed& missed : backlog) {
    interval_.record(missed.wait, missed.requests * weight_);
    totals_.missed += missed.requests * weight_;
  }
}

void RequestLog::take_interval(Histogram& interval) {
  interval.clear();
  const std::scoped_lock lock(mutex_);
  std::swap(interval, interval_);
}

RequestLog::Totals RequestLog::totals() const {
  const std::scoped_lock lock(mutex_);
  return totals_;
}

}  // namespace evaclab
