#pragma once

#include "heap/platform/virtual_memory.hpp"
#include "heap/space/bit_view.hpp"
#include "heap/space/region_table.hpp"

namespace evaclab {

/// One bit for each slot of the heap, under a summary with one bit for each group of slots, so that
/// a scan costs what was stored and not what could have been. Ranges must start at a group.
class SlotSet {
 public:
  explicit SlotSet(Bytes heap_extent)
      : slot_memory_(heap_extent / (sizeof(Slot) * 8)),
        summary_memory_(slot_memory_.size() / kGroup + kWordSize),
        slots_(slot_memory_.as<std::uint64_t>()),
        summary_(summary_memory_.as<std::uint64_t>()) {}

  void pre_touch() {
    slot_memory_.prefer_huge_pages();
    slot_memory_.touch(Bytes(0), slot_memory_.size());
  }

  /// Indexed by `slot_index`.
  BitView bits() const { return slots_; }
  /// While the set is empty, its memory is free for other use. It must be left zeroed.
  const platform::VirtualMemory& memory() const { return slot_memory_; }

  bool contains(const Slot& slot) const { return slots_.test(slot_index(&slot)); }
  void insert(const Slot& slot) const {
    if (slots_.set(slot_index(&slot))) summary_.set(slot_index(&slot) / kGroup);
  }
  void erase(const Slot& slot) const { slots_.clear(slot_index(&slot)); }

  bool may_have_any(WordRange range) const {
    bool found = false;
    for_each_group(range, [&](std::uint64_t /*group*/) { found = true; });
    return found;
  }

  /// Visits by rising address. Slots inserted meanwhile may be missed.
  template <class Visit>
  void for_each(WordRange range, Visit&& visit) const {
    Slot* const first = first_slot(range);
    for_each_group(range, [&](std::uint64_t group) {
      slots_.for_each(group * kGroup, (group + 1) * kGroup,
                      [&](std::uint64_t index) { visit(first[index - slot_index(first)]); });
    });
  }

  /// Nothing may be inserted into the range meanwhile.
  void clear(WordRange range) const {
    for_each_group(range, [&](std::uint64_t group) {
      slots_.clear_words(group * kGroup, (group + 1) * kGroup);
      summary_.clear(group);
    });
  }

 private:
  /// A cache line of bits.
  static constexpr std::uint64_t kGroup = 512;

  static Slot* first_slot(WordRange range) { return reinterpret_cast<Slot*>(range.data()); }

  template <class Visit>
  void for_each_group(WordRange range, Visit&& visit) const {
    const std::uint64_t first = slot_index(first_slot(range));
    const std::uint64_t end = first + range.size_bytes() / sizeof(Slot);
    summary_.for_each(first / kGroup, (end + kGroup - 1) / kGroup, visit);
  }

  platform::VirtualMemory slot_memory_;
  platform::VirtualMemory summary_memory_;
  BitView slots_;
  BitView summary_;
};

}  // namespace evaclab
