#include <algorithm>
#include <cmath>

#include "policies/built_in.hpp"
#include "policies/shares.hpp"

namespace evaclab {
namespace {

constexpr Tunable<unsigned> kPromotionReserves{
    "promotion-reserves",
    3,
    1,
    20,
    "Old gets room to promote at most this many times young's reserve. JDK 25 lets old have 75% of "
    "all copying.",
    idle::without_room_for_promotion};
constexpr Tunable<Percent> kSmallestReserve{
    "least-demand-reserve",
    {15},
    {0},
    {45},
    "Percent of the free space that is held back in any case: room to copy into must be there "
    "before a new live set shows the need for it.",
    idle::without_demand_reserve};
constexpr Tunable<Percent> kLargestReserve{
    "most-demand-reserve",
    {45},
    {10},
    {90},
    "The most that is held back while no garbage waits, so that mutators keep the larger half.",
    idle::without_demand_reserve};
/// When garbage is all that there is. Mutators need some room even then.
constexpr Percent kReserveInDistress{90};
/// Until a cycle has been seen, midway between nothing surviving and everything.
constexpr double kFirstGuessOfCopyRatio = 0.5;
/// A cycle after hardly any allocation would otherwise swamp the average.
constexpr double kHighestCopyRatio = 2;
/// Deviations by which the copy ratio is overestimated: a failed copy costs more than a short gap.
constexpr double kCopyRatioMargin = 1;
/// Where nothing is tenured, a full cycle leaves young one part in this many to work with.
constexpr unsigned kWorkingRoomsInYoung = 8;

/// Places the boundary between the generations, and holds space back for the next evacuation.
class GenerationSizer final : public SizingPolicy {
 public:
  explicit GenerationSizer(const PolicyContext& context)
      : settings_(context.settings), mode_(context.heap.mode) {}

  void observe(const CycleRecord& cycle) override;
  SizingPlan plan(const SizingSnapshot& snapshot) const override;
  RegionCount tenured_by_compaction(const CompactionSnapshot& snapshot) const override;

 private:
  RegionCount old_capacity(const SizingSnapshot& snapshot) const;
  RegionCount room_for_old_work(const SizingSnapshot& snapshot) const;
  Percent largest_reserve(Bytes free, Bytes garbage) const;
  Bytes reserve_for_demand(const SizingSnapshot& snapshot, Bytes young_free) const;

  PolicySettings settings_;
  Mode mode_;
  /// Present after a full cycle: the request that young must now be able to meet.
  std::optional<Bytes> last_resort_;
  Bytes young_live_;
  /// What the latest cycle promoted by copying, or tried to.
  Bytes promotion_demand_;
  /// Young bytes worth copying for each byte allocated.
  DecayedAverage copy_ratio_;
  Bytes allocated_;
  /// By the latest cycle that marked the generation.
  EnumMap<Generation, Bytes> garbage_left_;
};

/// The more of the heap is uncollected garbage, the more of the free space goes to copying. At a
/// set share, a cycle might free no more than it was given, and the heap would never recover.
Percent GenerationSizer::largest_reserve(Bytes free, Bytes garbage) const {
  return Percent{std::lerp(kLargestReserve.in(settings_).value, kReserveInDistress.value,
                           garbage / never_zero(garbage + free))};
}

void GenerationSizer::observe(const CycleRecord& cycle) {
  // What an old marking finds is planned for as mixed candidates.
  if (cycle.kind == CycleKind::Old) garbage_left_[Generation::Old] = Bytes();
  if (cycle.abandoned || cycle.kind == CycleKind::Old) return;
  const Bytes allocated = cycle.after.allocated.minus_or_zero(allocated_);
  allocated_ = cycle.after.allocated;
  last_resort_.reset();
  garbage_left_[Generation::Young] = garbage_left(cycle, Generation::Young);
  if (marked_old(cycle)) garbage_left_[Generation::Old] = garbage_left(cycle, Generation::Old);
  young_live_ = cycle.marked[Generation::Young].minus_or_zero(cycle.promoted());
  if (cycle.kind == CycleKind::Full) {
    last_resort_ = cycle.failure ? cycle.failure->size : Bytes();
    return;
  }
  const Balance& promotion = cycle.budgets[Account::Promotion];
  promotion_demand_ = promotion.copied + promotion.failed_bytes;
  const Bytes copied =
      cycle.kind == CycleKind::Global ? cycle.evacuated() : cycle.collected_live[Generation::Young];
  copy_ratio_.add(std::min(copied / never_zero(allocated), kHighestCopyRatio));
}

SizingPlan GenerationSizer::plan(const SizingSnapshot& snapshot) const {
  const HeapSnapshot& heap = snapshot.heap;
  const RegionSize region = heap.region_size;
  const RegionCount old = old_capacity(snapshot);
  const RegionCount young = total_regions(heap) - old;
  const Bytes young_free = region * young.minus_or_zero(heap.young.regions);

  Bytes reserve = young_reserve(settings_, region, young);
  if (settings_.reserve_sizing == ReserveSizing::Demand) {
    reserve = std::max(reserve, reserve_for_demand(snapshot, young_free));
  }
  if (last_resort_) {
    // The reserve must not be what makes a live set too large, so it gets half of what is left.
    reserve =
        std::min(reserve, region * (region.floor(young_free.minus_or_zero(*last_resort_)) / 2));
  }
  return {.old_capacity = old,
          .evacuation_reserve = reserve,
          .old_limit = old_share(settings_, heap).minus_or_zero(compaction_floor(settings_, heap))};
}

RegionCount GenerationSizer::old_capacity(const SizingSnapshot& snapshot) const {
  if (mode_ != Mode::Generational) return {};
  const HeapSnapshot& heap = snapshot.heap;
  RegionCount capacity = old_share(settings_, heap);
  if (settings_.sizes_adaptively()) {
    capacity = std::min(capacity, heap.old.regions + room_for_old_work(snapshot));
  }
  // Live data beyond young's share, such as a huge array, must not leave mutators without room:
  // they get half a share more.
  const RegionCount share = total_regions(heap) - old_share(settings_, heap);
  if (const RegionCount live = heap.region_size.ceil(young_live_); live >= share) {
    capacity = std::min(capacity, total_regions(heap).minus_or_zero(live + share / 2));
  }
  if (last_resort_) {
    // Only the heap as a whole may be too small, so young gets the room that it needs.
    const RegionCount wanted = heap.region_size.ceil(*last_resort_) + RegionCount(1);
    capacity = std::min(capacity, total_regions(heap).minus_or_zero(heap.young.regions + wanted));
  }
  return std::max(capacity, heap.old.regions);
}

RegionCount GenerationSizer::room_for_old_work(const SizingSnapshot& snapshot) const {
  // Demand budgets take what they need at final mark instead.
  if (settings_.budgets_by_demand()) return {};
  const HeapSnapshot& heap = snapshot.heap;
  const RegionSize region = heap.region_size;
  const Bytes for_young = young_reserve(settings_, region, heap.young.capacity);
  const Bytes mixed = std::min(snapshot.old.candidates_live.scaled(settings_.waste(Account::Old)),
                               old_reserve(settings_, region, heap.old.regions));
  const Bytes due = std::max(snapshot.old.promotion_potential, promotion_demand_);
  const Bytes promotion = std::min(due.scaled(settings_.waste(Account::Promotion)),
                                   for_young * kPromotionReserves.in(settings_));
  // Mutators keep at least as much as old is given, or cycles would run back to back.
  const RegionCount spare = empty_regions(heap).minus_or_zero(region.ceil(for_young)) / 2;
  return std::min(region.ceil(mixed) + region.ceil(promotion), spare);
}

/// Splits the free space so that what mutators allocate in one part can be copied into the other.
Bytes GenerationSizer::reserve_for_demand(const SizingSnapshot& snapshot, Bytes young_free) const {
  const OldBacklog& backlog = snapshot.old;
  const Bytes in_candidates =
      (snapshot.heap.region_size * backlog.mixed_candidates).minus_or_zero(backlog.candidates_live);
  const Bytes garbage =
      garbage_left_[Generation::Young] + std::max(garbage_left_[Generation::Old], in_candidates);
  const Bytes largest = largest_reserve(young_free, garbage).of(young_free);
  if (!garbage_left_[Generation::Young].is_zero() || garbage_left_[Generation::Old] > young_free)
    return largest;
  const bool shared = settings_.sizes_adaptively();
  const Bytes mixed =
      shared ? backlog.candidates_live.scaled(settings_.waste(Account::Old)) : Bytes();
  const double cost =
      (copy_ratio_.empty() ? kFirstGuessOfCopyRatio : copy_ratio_.upper_bound(kCopyRatioMargin)) *
      settings_.evac_waste;
  // If mutators get m and each byte of theirs needs `cost` bytes of reserve, m + cost * m is all.
  const Bytes young = young_free.minus_or_zero(mixed).scaled(cost / (1 + cost));
  return std::min(std::max(mixed + young, kSmallestReserve.in(settings_).of(young_free)), largest);
}

RegionCount GenerationSizer::tenured_by_compaction(const CompactionSnapshot& snapshot) const {
  if (mode_ != Mode::Generational) return {};
  const HeapSnapshot& heap = snapshot.heap;
  const bool adaptive = settings_.sizes_adaptively();
  const RegionCount old = old_share(settings_, heap);
  if (settings_.never_tenures()) {
    const RegionCount young = total_regions(heap) - old;
    const RegionCount needed =
        snapshot.survivors.minus_or_zero(snapshot.old_survivors) + snapshot.wanted;
    if (adaptive || needed + young / kWorkingRoomsInYoung < young) return snapshot.old_survivors;
  }
  const RegionCount room = old.minus_or_zero(compaction_floor(settings_, heap));
  return std::max(snapshot.old_survivors, std::min(snapshot.survivors, room));
}

}  // namespace

void add_generation_sizing(PolicyRegistry& registry) {
  const std::vector<PolicyParameter> shared = declare({}, kSmallestReserve, kLargestReserve);
  registry.add<GenerationSizer>({built_in::kFixedSizing, "Young has the share --young of the heap.",
                                 declare(shared, kCompactionFloor)});
  registry.add<GenerationSizer>({built_in::kAdaptiveSizing,
                                 "Old has what it holds, and room for the work that waits for it.",
                                 declare(shared, kPromotionReserves)});
}

}  // namespace evaclab
