#include "harness/engines/measure/settling.hpp"

#include <algorithm>

namespace evaclab {
namespace {

Bytes negligible_in(const HeapSnapshot& heap) { return heap.capacity() / 1024; }

/// The most that the cycle can have left in young of what had reached `age`.
Bytes left_in_young(const CycleRecord& cycle, Age age) {
  const auto from = [&](Age least) { return to_bytes(cycle.marked_by_age.from(least).words); };
  const Age threshold = cycle.tenuring_threshold.value_or(age);
  return std::min(from(age), from(std::min(age, threshold)).minus_or_zero(cycle.promoted()));
}

}  // namespace

void Settling::on_load(Instant start, Bytes /*live*/) {
  start_ = start;
  allocated_at_start_ = heap_.allocated;
  waiting_ = heap_.young.used;
}

void Settling::on_cycle(const CycleRecord& record) {
  if (!start_ || record.abandoned || record.kind == CycleKind::Old) return;
  latest_cycle_end_ = record.end;
  waiting_ = std::min(waiting_, record.after.young.used);
  if (record.start < *start_) return;
  if (!promotes_) waiting_ = {};
  if (record.kind == CycleKind::Full) return;

  const Bytes left = left_in_young(record, std::min(age_, kOldestAge));
  // Beyond the oldest age the load's own data mixes in, and no threshold holds any of it back.
  const bool stuck = age_ > kOldestAge && left + negligible_in(heap_) >= waiting_;
  waiting_ = stuck ? Bytes() : std::min(waiting_, left);
  age_ += Age(1);
}

void Settling::on_sample(const Sample& sample) {
  heap_ = sample.heap.space;
  if (!start_ || end() || sample.time < *start_ + kShortestWarmUp) return;
  if (waiting_ <= negligible_in(heap_)) {
    end_ = SettlingEnd::Settled;
  } else if (sample.time >= *start_ + kLongestWarmUp) {
    end_ = SettlingEnd::TimedOut;
  } else if (!expects_a_cycle(sample)) {
    end_ = SettlingEnd::TooSlow;
  }
}

bool Settling::expects_a_cycle(const Sample& sample) const {
  // Some triggers go by the clock, and need no allocation.
  if (sample.heap.phase || sample.time < latest_cycle_end_ + kShortestWarmUp) return true;
  const double elapsed = to_seconds(sample.time - *start_);
  const Bytes allocated = heap_.allocated - allocated_at_start_;
  return allocated.scaled(to_seconds(kLongestWarmUp) / elapsed - 1) >= heap_.mutator_available;
}

}  // namespace evaclab
