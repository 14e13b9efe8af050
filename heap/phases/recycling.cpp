#include "heap/phases/recycling.hpp"

#include "heap/phases/each_work.hpp"
#include "heap/phases/remembered_work.hpp"

namespace evaclab {
namespace {

/// Leaves only the objects that stayed marked, so that nothing walks into a moved original.
void restore_kept(Space& space, Region& region) {
  const RegionMap map = space.regions.map();
  Words stayed;
  for_each_marked(space, region.marked_part(), [&](Ref ref) {
    platform::charge(Cost::ObjectWalked);
    Object* const object = map.object(ref);
    if (object->header().is_forwarded()) {
      space.marks.bits().clear(index_of(ref));
    } else {
      object->change_header([](Header header) { return header.at_home(); });
      stayed += object->header().size();
    }
  });
  if (region.generation == Generation::Old) scrub(space, region);
  const platform::Lock lock = space.lock();
  region.live = to_bytes(stayed);
}

}  // namespace

std::unique_ptr<Work> reset_marks(Space& space, MarkScope scope) {
  std::vector<Region*> regions;
  for (Region& region : space.regions.all()) {
    if (region.has_marks && covers(scope, region.generation)) regions.push_back(&region);
  }
  return std::make_unique<EachWork<Region>>(
      std::move(regions), [&space](Region& region) { space.marks.clear(region); });
}

Bytes free_dead_regions(Space& space, MarkScope scope) {
  Bytes freed;
  for (Region& region : space.regions.all()) {
    if (region.holds_objects() && covers(scope, region.generation) && region.live.is_zero()) {
      platform::charge(Cost::RegionVisited);
      freed += region.used();
      space.wipe(region);
      space.free->release(region);
    }
  }
  return freed;
}

std::unique_ptr<Work> recycle(Space& space, const Evacuator& evacuator,
                              std::span<const RegionId> collection_set) {
  std::vector<Region*> regions;
  for (const RegionId id : collection_set) regions.push_back(&space.regions[id]);
  return std::make_unique<EachWork<Region>>(std::move(regions), [&](Region& region) {
    if (evacuator.keeps(region.id)) return restore_kept(space, region);
    space.wipe(region);
    const platform::Lock lock = space.lock();
    space.free->release(region);
  });
}

}  // namespace evaclab
