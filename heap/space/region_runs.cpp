#include "heap/space/region_runs.hpp"

namespace evaclab {

void RegionRuns::add(RegionId first, RegionCount count) {
  size_ += count;
  const RegionId after = first + count;
  if (const auto next = runs_.find(after); next != runs_.end()) {
    count += next->second;
    set_run(after, RegionCount());
  }
  if (const auto next = runs_.lower_bound(first); next != runs_.begin()) {
    const auto [start, length] = *std::prev(next);
    if (start + length == first) return set_run(start, length + count);
  }
  set_run(first, count);
}

void RegionRuns::remove(RegionId first, RegionCount count) {
  size_ -= count;
  const auto [start, length] = *std::prev(runs_.upper_bound(first));
  const RegionCount before(index_of(first) - index_of(start));
  set_run(start, before);
  if (before + count < length) set_run(first + count, length - before - count);
}

std::optional<RegionId> RegionRuns::first(From end) const {
  if (runs_.empty()) return std::nullopt;
  if (end == From::Bottom) return runs_.begin()->first;
  const auto [start, length] = *runs_.rbegin();
  return start + (length - RegionCount(1));
}

RegionId RegionRuns::shortest_run() const {
  return std::ranges::min_element(runs_, {}, [](const auto& run) { return run.second; })->first;
}

void RegionRuns::set_run(RegionId start, RegionCount length) {
  lengths_.set(start, length);
  if (length.is_zero()) {
    runs_.erase(start);
  } else {
    runs_[start] = length;
  }
}

}  // namespace evaclab
