#include "heap/verify/verifier.hpp"

#include <fmt/core.h>

#include "heap/base/check.hpp"

namespace evaclab {
namespace {

/// An old generation up to this size is traced at every boundary.
constexpr Bytes kAlwaysTraced = 16_MiB;
/// In young cycles a larger one is traced each time this many times its size has been allocated.
constexpr std::uint64_t kAllocationPerTrace = 16;

}  // namespace

void Verifier::verify(const Expectation& expectation) {
  const platform::ClocksStopped stopped;
  verify_regions(expectation);
  verify_logs(expectation);
  tracer_.trace(world_.roots(), expectation, should_trace_old(expectation));
}

bool Verifier::should_trace_old(const Expectation& expectation) {
  const Bytes old = space_.free->snapshot(Generation::Old).used;
  if (expectation.young_only && old > kAlwaysTraced &&
      space_.allocated() - allocated_at_whole_trace_ < old * kAllocationPerTrace) {
    return false;
  }
  allocated_at_whole_trace_ = space_.allocated();
  return true;
}

void Verifier::verify_logs(const Expectation& expectation) const {
  for (const MutatorThread* thread : world_.threads()) {
    for (const Ref entry : thread->overwritten()) {
      const Region& region = space_.regions[space_.regions.map().region_of(entry)];
      if (entry == Ref::Null || entry < compress(region.top)) continue;
      throw Corruption(
          fmt::format("logs-are-valid: {} has logged a reference into recycled region {}. Found {}",
                      thread->name, index_of(region.id), expectation.boundary));
    }
  }
}

void Verifier::verify_regions(const Expectation& expectation) const {
  const auto require = [&](bool holds, RegionId id, std::string_view what) {
    if (holds) return;
    throw Corruption(fmt::format("regions-add-up: {}. Found {}, at region {}", what,
                                 expectation.boundary, index_of(id)));
  };

  EnumMap<Generation, RegionCount> in_use;
  const HeapWord* covered = nullptr;
  for (const Region& region : space_.regions.all()) {
    const RegionFlags flags = space_.regions.map().flags(compress(region.bottom));
    const bool used = region.kind != RegionKind::Free;
    if (used) in_use[region.generation] += RegionCount(1);
    require(flags.young == (used && region.generation == Generation::Young) &&
                flags.old == (used && region.generation == Generation::Old),
            region.id, "the barriers see another generation than the region has");
    require((region.kind == RegionKind::HumongousRest) == (region.bottom < covered), region.id,
            "a humongous object and its regions disagree");
    require(region.holds_objects() == (region.top > region.bottom) &&
                region.bottom <= region.mark_top && region.mark_top <= region.top &&
                (region.kind == RegionKind::HumongousStart) == (region.top > region.end),
            region.id, "its boundaries are out of order");
    require(region.live <= region.used(), region.id, "more is live than used");
    require(!flags.in_collection_set ||
                (expectation.forwarding != Forwarding::None && region.kind == RegionKind::Regular &&
                 !region.grew_since_marking()),
            region.id, "it must not be in the collection set");
    if (region.holds_objects()) covered = region.top;
  }
  for (const Generation generation : all_of<Generation>()) {
    require(in_use[generation] == space_.free->snapshot(generation).regions, RegionId{},
            "a generation's count of regions is wrong");
  }
  if (const std::string wrong = space_.free->inconsistency(); !wrong.empty()) {
    throw Corruption(fmt::format("partitions-add-up: {}. Found {}", wrong, expectation.boundary));
  }
}

Bytes reachable_size(const Space& space, World& world) {
  const platform::ClocksStopped stopped;
  return CheckingTracer(space).trace(
      world.roots(), {.boundary = "measuring the live size", .remembered_valid = false}, true);
}

}  // namespace evaclab
