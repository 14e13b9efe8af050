#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "heap/base/units.hpp"

namespace evaclab::platform {

/// A cache line of the heap or of a table beside it.
using Line = std::uint32_t;

inline constexpr Bytes kLineSize{64};

/// The heap is aligned to its largest size, so this does not depend on where it was mapped.
inline Line line_of(const void* address) {
  return static_cast<Line>(reinterpret_cast<std::uintptr_t>(address) % (32_GiB).count() /
                           kLineSize.count());
}

/// The line of the mark bitmap that covers one of the heap.
constexpr Line marks_of(Line line) { return (1U << 29U) + line / 64; }

/// By rising cost: in a page that was used lately, elsewhere, and with a miss in the page table.
enum class Miss { Near, Far, Walk };

/// One core's cache, direct-mapped. Page tables compete for it with data, which is why a miss costs
/// more the more memory is in use.
class Cache {
 public:
  explicit Cache(Bytes size)
      : tags_(std::bit_floor(std::max(size / kLineSize.count(), Bytes(kPageLines)).count())),
        mask_(static_cast<Line>(tags_.size() - 1)),
        bits_(static_cast<unsigned>(std::countr_one(mask_))) {}

  /// Returns whether the line was there already.
  bool fetch(Line line) { return std::exchange(tags_[place_of(line)], line) == line; }

  /// For lines that are written from end to end.
  void fill(Line first, Line last) {
    for (Line line = last - std::min(last - first, mask_); line <= last; ++line) fetch(line);
  }

  /// For a line that was not there. Absent if the processor would have prefetched it.
  std::optional<Miss> classify(Line line);

 private:
  static constexpr Line kPageLines = 64;
  static constexpr Line kScatter = 0x9e3779b1;
  static constexpr unsigned kPageBits = 10;

  struct PageUse {
    Line latest = 0;
    /// The count of all misses at that one.
    std::uint32_t when = 0;
    std::uint32_t misses = 0;
  };

  /// Neighbours stay neighbours, but the same offsets of all regions do not collide.
  Line place_of(Line line) const { return (line + (line >> bits_) * kScatter) & mask_; }

  std::vector<Line> tags_;
  Line mask_;
  unsigned bits_;
  std::uint32_t misses_ = 0;
  std::array<PageUse, 1U << kPageBits> pages_{};
};

}  // namespace evaclab::platform
