#include "heap/space/partition.hpp"

#include <utility>

namespace evaclab {

void Partition::set_room(RegionId id, Words room) {
  const Words before = std::exchange(rooms_[index_of(id)], room);
  if (before == room) return;
  room_ = room_ - before + room;
  if (before == whole_) empty_.remove(id);
  if (room == whole_) empty_.add(id);
  const Words tail = room == whole_ ? Words() : room;
  tails_.set(id, tail);
  used_.set(id, tail.is_zero() ? Words() : whole_ - tail);
}

std::optional<RegionId> Partition::first_fit(From end, Words least) const {
  const std::optional<RegionId> tail = first_tail(end, least);
  const std::optional<RegionId> whole = empty_.first(end);
  return tail && (!whole || comes_before(*tail, *whole, end)) ? tail : whole;
}

}  // namespace evaclab
