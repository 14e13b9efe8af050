#pragma once

#include <cstdint>

#include "heap/base/units.hpp"
#include "heap/object/object.hpp"

namespace evaclab {

/// What barriers need to know about a region. Null's region and free ones are neither young nor
/// old.
struct RegionFlags {
  bool young : 1 = false;
  bool old : 1 = false;
  bool in_collection_set : 1 = false;
};

/// From references to objects and regions. A view, small enough to copy into a hot loop.
class RegionMap {
 public:
  RegionMap(HeapWord* base, RegionSize region_size, const RegionFlags* flags)
      : base_(base),
        flags_(flags),
        shift_(static_cast<std::uint8_t>(std::countr_zero(region_size.words().count()))) {}

  Object* object(Ref ref) const { return Object::at(base_ + index_of(ref)); }
  RegionId region_of(Ref ref) const { return static_cast<RegionId>(index_of(ref) >> shift_); }
  RegionFlags flags(Ref ref) const { return flags_[index_of(region_of(ref))]; }

 private:
  HeapWord* base_;
  const RegionFlags* flags_;
  std::uint8_t shift_;
};

}  // namespace evaclab
