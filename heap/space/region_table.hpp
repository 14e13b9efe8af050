#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "heap/contract/settings.hpp"
#include "heap/contract/snapshots.hpp"
#include "heap/platform/virtual_memory.hpp"
#include "heap/space/region_map.hpp"

namespace evaclab {

using WordRange = std::span<HeapWord>;

/// A humongous object belongs to its first region alone, whose `top` then lies beyond its `end`.
struct Region {
  /// Whether objects start here.
  bool holds_objects() const {
    return kind == RegionKind::Regular || kind == RegionKind::HumongousStart;
  }
  bool is(Generation wanted) const { return holds_objects() && generation == wanted; }
  bool grew_since_marking() const { return top > mark_top; }
  Bytes used() const { return to_bytes(distance(bottom, top)); }
  Words remainder() const { return distance(top, end); }
  /// The same, but nothing for an empty region or a humongous object.
  Words tail() const { return kind == RegionKind::Regular ? remainder() : Words(); }
  WordRange contents() const { return {bottom, top}; }
  /// Where the mark bits say which objects are live.
  WordRange marked_part() const { return {bottom, std::min(mark_top, end)}; }

  RegionId id{};
  HeapWord* bottom = nullptr;
  HeapWord* end = nullptr;
  HeapWord* top = nullptr;
  /// `top` when marking began. Objects above it count as live and lie back to back.
  HeapWord* mark_top = nullptr;
  /// Objects above it were made after evacuation began, so their references need no update.
  HeapWord* watermark = nullptr;
  RegionKind kind = RegionKind::Free;
  Generation generation = Generation::Young;
  /// Counts towards the age of every object here, so that objects age without being copied.
  Age age;
  Bytes live;
  bool has_marks = false;
  Bytes tlabs;
  Bytes gclabs;
  Bytes plabs;
};

/// The heap's memory and its regions. Region 0 is never used: null points into it.
class RegionTable {
 public:
  explicit RegionTable(const HeapSettings& settings);

  RegionSize region_size() const { return region_size_; }
  RegionCount count() const { return RegionCount(regions_.size() - 1); }
  /// The size of a table indexed by `RegionId`.
  std::size_t id_limit() const { return regions_.size(); }
  /// From the base to the end of the last region.
  Bytes extent() const { return region_size_ * RegionCount(id_limit()); }
  RegionMap map() const { return {memory_.as<HeapWord>(), region_size_, flags_.data()}; }

  Region& operator[](RegionId id) { return regions_[index_of(id)]; }
  const Region& operator[](RegionId id) const { return regions_[index_of(id)]; }
  std::span<Region> all() { return std::span(regions_).subspan(1); }
  std::span<const Region> all() const { return std::span(regions_).subspan(1); }
  /// The region itself, or all that its humongous object covers.
  std::span<Region> span_of(const Region& region);
  /// From the generation's lowest region to its highest.
  RegionCount span(Generation generation) const;

  /// Barriers read these without a lock: a region with objects changes them only in a pause.
  RegionFlags& flags(RegionId id) { return flags_[index_of(id)]; }
  bool in_collection_set(const Region& region) const {
    return flags_[index_of(region.id)].in_collection_set;
  }

  RegionSample sample(const Region& region) const;

 private:
  RegionSize region_size_;
  std::vector<Region> regions_;
  std::vector<RegionFlags> flags_;
  platform::VirtualMemory memory_;
};

}  // namespace evaclab
