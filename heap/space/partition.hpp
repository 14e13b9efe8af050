#pragma once

#include "heap/space/region_runs.hpp"

namespace evaclab {

/// The free space that is set aside for one purpose: empty regions, and the tails of others.
class Partition {
 public:
  Partition(std::size_t id_limit, RegionSize region_size)
      : whole_(region_size.words()),
        rooms_(id_limit),
        empty_(id_limit),
        tails_(id_limit),
        used_(id_limit) {}

  /// Zero for a region that is not in it.
  Words room_in(RegionId id) const { return rooms_[index_of(id)]; }
  Words room() const { return room_; }
  const RegionRuns& empty() const { return empty_; }

  /// Adds the region, changes its room or, with none, removes it.
  void set_room(RegionId id, Words room);

  /// The first partly used region with that much room.
  std::optional<RegionId> first_tail(From end, Words least = Words(1)) const {
    return tails_.first(end, least);
  }
  /// The first with less.
  std::optional<RegionId> first_tail_below(From end, Words length) const {
    return used_.first(end, whole_.minus_or_zero(length) + Words(1));
  }
  /// The first of either kind with that much room.
  std::optional<RegionId> first_fit(From end, Words least = Words(1)) const;

 private:
  Words whole_;
  Words room_;
  std::vector<Words> rooms_;
  RegionRuns empty_;
  /// Of partly used regions: what is free, and what is not.
  AmountIndex<Words> tails_;
  AmountIndex<Words> used_;
};

constexpr bool comes_before(RegionId one, RegionId other, From end) {
  return end == From::Bottom ? one < other : one > other;
}

}  // namespace evaclab
