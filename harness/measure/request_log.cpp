#include "harness/measure/request_log.hpp"

namespace evaclab {

void RequestLog::add(std::span<const Served> batch) {
  if (batch.empty()) return;
  const std::scoped_lock lock(mutex_);
  for (const Served& served : batch) {
    totals_.operations[static_cast<std::size_t>(served.operation)].record(served.latency);
    if (served.follow_up) continue;
    interval_.record(served.latency);
    ++totals_.finished;
  }
}

void RequestLog::add_missed(const Histogram& waits) {
  const std::scoped_lock lock(mutex_);
  interval_.add(waits);
  totals_.missed += waits.count();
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
