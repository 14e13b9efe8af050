#include "policies/trigger/old_growth.hpp"

#include <algorithm>
#include <utility>

#include "policies/shares.hpp"

namespace evaclab {
namespace {

constexpr Tunable<Percent> kFirstGrowth{
    "first-old-growth",
    {50},
    {1},
    {200},
    "Percent of its live size by which old grows before its first marking. It halves after each, "
    "as the live size becomes known.",
    idle::without_generations};
constexpr Tunable<Percent> kLeastGrowth{
    "least-old-growth",
    {12.5},
    {1},
    {200},
    "Where that halving ends. Less keeps old smaller, and marks it more often.",
    idle::without_generations};
constexpr Tunable<Percent> kSmallOld{"small-old",
                                     {10},
                                     {0},
                                     {100},
                                     "An old generation below this percentage of the heap has too "
                                     "little to give to be worth marking.",
                                     idle::without_generations};
constexpr Tunable<unsigned> kPatience{
    "small-old-cycles",       50, 0, 1000, "Young cycles after which it is marked all the same.",
    idle::without_generations};
constexpr Tunable<Percent> kLeastSpacing{
    "cycle-spacing",
    {20},
    {0},
    {90},
    "Percent of the free space that is used before old's rules start a cycle. Cycles with no "
    "allocation between them age objects that had no time to die.",
    idle::without_generations};
constexpr Tunable<Percent> kPressingPromotion{
    "promotion-backlog",
    {5},
    {0},
    {100},
    "Young cycles are hurried while more than this percentage of young waits for promotion.",
    idle::without_promotion};
constexpr Tunable<RegionCount> kPressingCandidates{
    "mixed-backlog",
    RegionCount(10),
    RegionCount(0),
    RegionCount(10'000),
    "Young cycles are hurried while more old regions than this wait for evacuation.",
    idle::without_generations};
/// Of the heap, until old has been marked; Shenandoah guesses the same.
constexpr Percent kFirstGuessOfOldLive{6.25};
/// Keeps an old generation that is full of live data from being marked without a break.
constexpr unsigned kCyclesBetweenRescues = 4;

}  // namespace

std::vector<PolicyParameter> OldGrowthTrigger::parameters(std::vector<PolicyParameter> shared) {
  return declare(std::move(shared), kFirstGrowth, kLeastGrowth, kSmallOld, kPatience, kLeastSpacing,
                 kPressingPromotion, kPressingCandidates);
}

OldGrowthTrigger::OldGrowthTrigger(const PolicySettings& settings,
                                   std::unique_ptr<TriggerPolicy> young)
    : settings_(settings), young_(std::move(young)), growth_(kFirstGrowth.in(settings)) {}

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
  growth_ = std::max(Percent{growth_.value / 2}, kLeastGrowth.in(settings_));
  promoted_ = Bytes();
  young_cycles_ = 0;
}

Verdict OldGrowthTrigger::decide(const TriggerSnapshot& snapshot) const {
  Verdict young = young_->decide(snapshot);
  const Bytes allocated = snapshot.heap.allocated.minus_or_zero(allocated_);
  const bool too_soon =
      allocated < kLeastSpacing.in(settings_).of(allocated + snapshot.heap.mutator_available);
  if (snapshot.old.state == OldState::Marking || (!young && too_soon)) return young;
  if (snapshot.old.state == OldState::Idle) {
    if (Verdict verdict = grown(snapshot.heap)) return verdict;
    if (Verdict verdict = out_of_room(snapshot)) return verdict;
  }
  return young ? young : backlog(snapshot);
}

Verdict OldGrowthTrigger::grown(const HeapSnapshot& heap) const {
  if (heap.old.used < kSmallOld.in(settings_).of(heap.capacity()) &&
      young_cycles_ < kPatience.in(settings_))
    return {};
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
  if (old.mixed_candidates > kPressingCandidates.in(settings_)) {
    return start(CycleKind::Young, "mixed-backlog", "{} old regions wait for evacuation",
                 old.mixed_candidates.count());
  }
  if (old.promotion_potential <= kPressingPromotion.in(settings_).of(young_capacity(snapshot.heap)))
    return {};
  return start(CycleKind::Young, "promotion-backlog", "{:.1f} MiB wait for promotion",
               to_mebibytes(old.promotion_potential));
}

}  // namespace evaclab
