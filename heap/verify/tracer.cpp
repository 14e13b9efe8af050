#include "heap/verify/tracer.hpp"

#include <fmt/core.h>

#include <cstring>

#include "heap/base/check.hpp"
#include "heap/phases/prefetch_ring.hpp"

namespace evaclab {

CheckingTracer::CheckingTracer(const Space& space)
    : space_(space),
      map_(space.regions.map()),
      visited_(space.regions.extent() / BitView::kBitsPerWord),
      visited_regions_(space.regions.id_limit()) {}

Bytes CheckingTracer::trace(std::span<const Ref> roots, const Expectation& expectation,
                            bool into_old) {
  const std::size_t bytes_per_region = space_.regions.region_size().words().count() / 8;
  for (std::size_t index = 0; index < visited_regions_.size(); ++index) {
    if (!visited_regions_[index]) continue;
    std::memset(visited_.as<std::byte>() + index * bytes_per_region, 0, bytes_per_region);
    visited_regions_[index] = false;
  }
  stack_.clear();
  slices_.clear();
  expectation_ = expectation;
  into_old_ = into_old;
  reached_ = Words(0);

  for (const Ref root : roots) stack_.push_back({nullptr, Ref::Null, root});
  drain();
  // Young marking starts from these too, even where their holders have died.
  if (expectation.remembered_valid) trace_remembered();
  return to_bytes(reached_);
}

[[gnu::always_inline]] inline void CheckingTracer::push_slots(Slice slice) {
  constexpr std::size_t kMostAtOnce = 4096;
  if (slice.slots.size() > kMostAtOnce) [[unlikely]] {
    slices_.push_back({slice.holder, slice.slots.subspan(kMostAtOnce)});
    slice.slots = slice.slots.first(kMostAtOnce);
  }
  for (const Slot& slot : slice.slots) {
    if (const Ref target = slot.load(); target != Ref::Null)
      stack_.push_back({&slot, slice.holder, target});
  }
}

void CheckingTracer::trace_remembered() {
  for (const Region& region : space_.regions.all()) {
    if (region.kind == RegionKind::HumongousRest || space_.regions.in_collection_set(region)) {
      continue;
    }
    const WordRange words(region.bottom, std::max(region.top, region.end));
    space_.remembered.current().for_each(words, [&](const Slot& slot) {
      if (!region.is(Generation::Old) || compress(&slot) >= compress(region.top)) {
        report({&slot, Ref::Null, Ref::Null}, "remembered-set-is-valid: the slot is not in old");
      }
      if (slot.load() != Ref::Null) stack_.push_back({&slot, Ref::Null, slot.load()});
    });
    drain();
  }
}

void CheckingTracer::drain() {
  PrefetchRing<Edge> ring;
  while (!stack_.empty() || !ring.empty() || !slices_.empty()) {
    if (stack_.empty() && !slices_.empty()) {
      const Slice next = slices_.back();
      slices_.pop_back();
      push_slots(next);
    }
    for (; !stack_.empty() && !ring.full(); stack_.pop_back()) {
      map_.object(stack_.back().target)->prefetch();
      ring.push(stack_.back());
    }
    if (!ring.empty()) follow(ring.pop());
  }
}

[[gnu::always_inline]] inline const Region& CheckingTracer::region_holding(const Edge& edge,
                                                                           Ref ref) const {
  const RegionId id = map_.region_of(ref);
  if (index_of(id) >= space_.regions.id_limit() || !space_.regions[id].holds_objects() ||
      ref >= compress(space_.regions[id].top)) {
    report(edge, "references-are-valid: no object can start there");
  }
  return space_.regions[id];
}

[[gnu::always_inline]] inline void CheckingTracer::check_object(const Edge& edge, Ref ref,
                                                                const Region& region) const {
  const Header header = map_.object(ref)->header();
  if (header.is_forwarded() ||
      header.is_self_forwarded() != space_.regions.in_collection_set(region)) {
    report(edge, "forwarding-is-confined: the object's forwarding state does not fit its region");
  }
  if (header.kind() == ObjectKind::Filler ||
      header.size() > distance(map_.object(ref)->address(), region.top) ||
      Bytes(header.reference_count() * sizeof(Slot)) > header.payload()) {
    report(edge, "references-are-valid: the target is not an object");
  }
}

inline void CheckingTracer::follow(const Edge& edge) {
  const Region* region = &region_holding(edge, edge.target);
  if (expectation_.marked[region->generation] && edge.target < compress(region->mark_top) &&
      !space_.marks.is_marked(edge.target)) {
    report(edge, "marking-is-complete: a reachable object is not marked");
  }
  if (expectation_.remembered_complete && edge.holder != Ref::Null &&
      region->generation == Generation::Young && map_.flags(edge.holder).old &&
      !space_.remembered.current().contains(*edge.slot)) {
    report(edge, "remembered-set-is-complete: an old slot refers to young but is not remembered");
  }

  Ref ref = edge.target;
  if (space_.regions.in_collection_set(*region)) [[unlikely]] {
    ref = resolve(edge, *region);
    region = &region_holding(edge, ref);
  }
  check_object(edge, ref, *region);
  if (region->generation == Generation::Old && !into_old_) return;

  std::uint64_t& visited = visited_.as<std::uint64_t>()[index_of(ref) / BitView::kBitsPerWord];
  const std::uint64_t bit = std::uint64_t{1} << index_of(ref) % BitView::kBitsPerWord;
  if ((visited & bit) != 0) return;
  if (visited == 0) visited_regions_[index_of(region->id)] = true;
  visited |= bit;

  const Header header = map_.object(ref)->header();
  reached_ += header.size();
  push_slots({ref, map_.object(ref)->slots(header)});
}

Ref CheckingTracer::resolve(const Edge& edge, const Region& region) const {
  const Header header = map_.object(edge.target)->header();
  if (header.is_self_forwarded()) return edge.target;
  if (!header.is_forwarded()) {
    report(edge, "evacuation-is-complete: an object in the collection set was not evacuated");
  }
  if (edge.slot == nullptr) report(edge, "roots-are-healed: a root refers to a moved object");
  if (expectation_.forwarding != Forwarding::Evacuated) {
    report(edge, "references-are-updated: a slot still refers to a moved object");
  }
  if (map_.region_of(header.copy()) == region.id) {
    report(edge, "forwarding-is-confined: an object was copied into its own region");
  }
  return header.copy();
}

void CheckingTracer::report(const Edge& edge, std::string_view problem) const {
  std::string source = "a root";
  if (edge.holder != Ref::Null) {
    const auto* const first =
        reinterpret_cast<const Slot*>(map_.object(edge.holder)->address() + 1);
    source = fmt::format("slot {} of the object at {}", edge.slot - first, describe(edge.holder));
  } else if (edge.slot != nullptr) {
    source = fmt::format("the remembered slot at {}", describe(compress(edge.slot)));
  }
  throw Corruption(fmt::format("{}. Found {}: {} refers to {}", problem, expectation_.boundary,
                               source, describe(edge.target)));
}

std::string CheckingTracer::describe(Ref ref) const {
  if (ref == Ref::Null) return "null";
  const Bytes offset = to_bytes(Words(index_of(ref)));
  const RegionId id = map_.region_of(ref);
  if (index_of(id) >= space_.regions.id_limit()) {
    return fmt::format("{:#x} (outside the heap)", offset.count());
  }
  const Region& region = space_.regions[id];
  return fmt::format("{:#x} ({} region {}{})", offset.count(),
                     region.kind == RegionKind::Free ? "free" : name_of(region.generation),
                     index_of(id),
                     space_.regions.in_collection_set(region) ? ", in the collection set" : "");
}

}  // namespace evaclab
