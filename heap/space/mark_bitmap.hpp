#pragma once

#include "heap/platform/virtual_memory.hpp"
#include "heap/space/bit_view.hpp"
#include "heap/space/region_table.hpp"

namespace evaclab {

/// One bit for each word, set where a marked object starts. A region belongs to one generation at
/// a time, so young and old marking share it.
class MarkBitmap {
 public:
  explicit MarkBitmap(Bytes heap_extent) : memory_(heap_extent / BitView::kBitsPerWord) {
    memory_.prefer_huge_pages();
    memory_.touch(Bytes(0), memory_.size());
  }

  /// Indexed by `index_of(Ref)`.
  BitView bits() const { return BitView(memory_.as<std::uint64_t>()); }
  bool is_marked(Ref ref) const { return bits().test(index_of(ref)); }

  template <class Visit>
  void for_each(WordRange range, Visit&& visit) const {
    const std::uint64_t first = index_of(compress(range.data()));
    bits().for_each(first, first + range.size(),
                    [&](std::uint64_t bit) { visit(static_cast<Ref>(bit)); });
  }

  void clear(Region& region) const {
    if (!region.has_marks) return;
    const std::uint64_t first = index_of(compress(region.bottom));
    const std::uint64_t length = region.marked_part().size();
    platform::charge(Cost::WordCleared, length / BitView::kBitsPerWord);
    bits().clear_words(first, first + length);
    region.has_marks = false;
  }

 private:
  platform::VirtualMemory memory_;
};

}  // namespace evaclab
