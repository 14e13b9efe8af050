#include "policies/trigger/old_growth.hpp"

#include <algorithm>

#include "policies/shares.hpp"

namespace evaclab {
namespace {

constexpr Percent kFirstGuessOfOldLive{6.25};
constexpr Percent kLeastGrowth{12.5};
/// A smaller old generation is left alone for `kPatience` young cycles.
constexpr Percent kSmallOld{10};
constexpr unsigned kPatience = 50;
/// Keeps an old generation that is full of live data from being marked without a break.
constexpr unsigned kCyclesBetweenRescues = 4;
/// Of the free space. Cycles with no allocation between them age objects that had no time to die.
constexpr Percent kLeastSpacing{20};
constexpr Percent kPressingPromotion{5};
constexpr RegionCount kPressingCandidates{10};

}  // namespace

void OldGrowthTrigger::observe(const CycleRecord& cycle) {
  young_->observe(cycle);
  if (cycle.abandoned) return;
  if (cycle.kind != CycleKind::Old) allocated_ = cycle.after.allocated;
  helped_old_ = cycle.kind != CycleKind::Young || !cycle.promoted().is_zero();
  if (!marked_old(cycle)) {
    promoted_ += cycle.promoted() + cycle.garbage_promoted_in_place;
    ++young_cycles_;
    return;
  }
  live_ = cycle.kind == CycleKind::Full ? cycle.after.old.used : cycle.marked[Generation::Old];
  growth_ = std::max(Percent{growth_.value / 2}, kLeastGrowth);
  promoted_ = Bytes();
  young_cycles_ = 0;
}

Verdict OldGrowthTrigger::decide(const TriggerSnapshot& snapshot) const {
  Verdict young = young_->decide(snapshot);
  const Bytes allocated = snapshot.heap.allocated.minus_or_zero(allocated_);
  const bool too_soon = allocated < kLeastSpacing.of(allocated + snapshot.heap.mutator_available);
  if (snapshot.old.state == OldState::Marking || (!young && too_soon)) return young;
  if (snapshot.old.state == OldState::Idle) {
    if (Verdict verdict = grown(snapshot.heap)) return verdict;
    if (Verdict verdict = out_of_room(snapshot)) return verdict;
  }
  return young ? young : backlog(snapshot);
}

Verdict OldGrowthTrigger::grown(const HeapSnapshot& heap) const {
  if (heap.old.used < kSmallOld.of(heap.capacity()) && young_cycles_ < kPatience) return {};
  const Bytes live = live_.value_or(kFirstGuessOfOldLive.of(heap.capacity()));
  // Garbage that the last marking could not get rid of is no reason for another.
  const Bytes growth = std::min(heap.old.used.minus_or_zero(live), promoted_);
  if (growth <= growth_.of(live)) return {};
  return start(CycleKind::Old, "old-growth", "old grew by {:.1f} MiB, over {}% of {:.1f} MiB live",
               to_mebibytes(growth), growth_.value, to_mebibytes(live));
}

Verdict OldGrowthTrigger::out_of_room(const TriggerSnapshot& snapshot) const {
  const HeapSnapshot& heap = snapshot.heap;
  if (heap.old.used.is_zero() || young_cycles_ < kCyclesBetweenRescues) return {};
  const RegionCount room =
      std::min(old_share(settings_, heap).minus_or_zero(heap.old.regions), empty_regions(heap))
          .minus_or_zero(compaction_floor(settings_, heap));
  const Bytes waiting = snapshot.old.promotion_potential;
  if (waiting <= heap.region_size * room) return {};
  return start(CycleKind::Old, "old-full", "{:.1f} MiB wait for promotion with {:.1f} MiB of room",
               to_mebibytes(waiting), to_mebibytes(heap.region_size * room));
}

Verdict OldGrowthTrigger::backlog(const TriggerSnapshot& snapshot) const {
  const OldBacklog& old = snapshot.old;
  if (!helped_old_) return {};
  if (old.mixed_candidates > kPressingCandidates) {
    return start(CycleKind::Young, "mixed-backlog", "{} old regions wait for evacuation",
                 old.mixed_candidates.count());
  }
  if (old.promotion_potential <= kPressingPromotion.of(young_capacity(snapshot.heap))) return {};
  return start(CycleKind::Young, "promotion-backlog", "{:.1f} MiB wait for promotion",
               to_mebibytes(old.promotion_potential));
}

}  // namespace evaclab
