#pragma once

#include <cstddef>
#include <functional>

#include "heap/platform/simulated/meter.hpp"

// What an access costs for where it goes. heap/platform/real/platform.hpp documents these names.
namespace evaclab::platform {

bool charge_miss(Cost near, Line line);
void charge_mutator_miss(Line line, bool awaited);

[[gnu::always_inline]] inline bool misses(Line line) {
  return meter.cache != nullptr && !meter.cache->fetch(line);
}

[[gnu::always_inline]] inline bool touch(Cost near, const void* address) {
  return misses(line_of(address)) && charge_miss(near, line_of(address));
}

[[gnu::always_inline]] inline void touch_in_order(Cost miss, const void* address) {
  if (misses(line_of(address)) && meter.cache->classify(line_of(address))) charge(miss);
}

[[gnu::always_inline]] inline void touch_mark(Cost miss, const void* object) {
  if (misses(marks_of(line_of(object)))) charge(miss);
}

[[gnu::always_inline]] inline void touch_new(const void* start, Bytes size) {
  const Line last = line_of(static_cast<const std::byte*>(start) + size.count());
  if (last != line_of(start) && meter.cache != nullptr) meter.cache->fill(line_of(start), last);
}

[[gnu::always_inline]] inline void touch_loaded(const void* address) {
  const Line line = line_of(address);
  // Null is never followed.
  if (line != 0 && misses(line)) charge_mutator_miss(line, true);
}

[[gnu::always_inline]] inline void touch_stored(const void* address) {
  if (misses(line_of(address))) charge_mutator_miss(line_of(address), false);
}

inline void note_indexing() { meter.has_indexed = true; }

inline bool has_cards() { return meter.cards != nullptr; }
void dirty_cards(const void* start, Bytes size);
void for_each_dirty_card(const void* start, Bytes size, bool clean,
                         const std::function<void(const void* card)>& visit);

}  // namespace evaclab::platform
