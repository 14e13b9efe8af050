#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "heap/base/units.hpp"

namespace evaclab {

/// Any number of events in fixed memory. Once they no longer fit, it keeps the worst of each
/// stretch of time, so that the whole run stays covered, and the very worst wherever they fall.
template <class Event>
class Thinned {
 public:
  struct Entry {
    /// Since the start of the run.
    Duration time;
    double severity;
    Event event;
    bool kept = false;
  };

  /// Holds `capacity` events unthinned, and always the `capacity / 10` most severe. The memory is
  /// taken at once, so that filling it does not look like a leak.
  explicit Thinned(std::size_t capacity) : capacity_(capacity) { entries_.reserve(capacity); }

  void add(Duration time, double severity, Event event) {
    if (entries_.size() == capacity_) thin();
    entries_.push_back({time, severity, std::move(event)});
    ++heard_;
  }

  std::uint64_t heard() const { return heard_; }
  bool thinned() const { return heard_ > capacity_; }

  /// By rising time.
  const std::vector<Entry>& entries() {
    // Without this, the latest events would lie denser than the rest.
    if (thinned()) thin();
    std::ranges::stable_sort(entries_, {}, &Entry::time);
    return entries_;
  }

  std::vector<Event> events() {
    std::vector<Event> events;
    for (const Entry& entry : entries()) events.push_back(entry.event);
    return events;
  }

 private:
  void thin() {
    // Stretches only ever double, so each new one is made of whole earlier ones.
    const std::size_t stretches = capacity_ / 2;
    const auto ticks = [](const Entry& entry) {
      return static_cast<std::uint64_t>(entry.time.count());
    };
    const std::uint64_t latest = ticks(*std::ranges::max_element(entries_, {}, &Entry::time));
    const std::uint64_t length = std::bit_ceil(latest / stretches + 1);

    std::ranges::stable_sort(entries_, std::ranges::greater(), &Entry::severity);
    std::vector<bool> covered(stretches);
    for (std::size_t rank = 0; rank < entries_.size(); ++rank) {
      Entry& entry = entries_[rank];
      const std::size_t stretch = ticks(entry) / length;
      entry.kept = !covered[stretch] || rank < capacity_ / 10;
      covered[stretch] = true;
    }
    std::erase_if(entries_, [](const Entry& entry) { return !entry.kept; });
  }

  std::size_t capacity_;
  std::uint64_t heard_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace evaclab
