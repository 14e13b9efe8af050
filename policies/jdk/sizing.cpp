#include <algorithm>

#include "policies/built_in.hpp"
#include "policies/jdk/release.hpp"

namespace evaclab::jdk {
namespace {

/// Gives old the free space that its waiting work asks for, as far as young can spare it.
class JdkSizing final : public SizingPolicy {
 public:
  JdkSizing(const PolicyContext& context, Release release)
      : settings_(context.settings), mode_(context.heap.mode), release_(release) {}

  void observe(const CycleRecord& cycle) override {
    latest_ = cycle.kind;
    old_collected_ = cycle.collected_regions[Generation::Old];
    old_partly_used_ = cycle.after.old_partly_used;
    evacuated_ = cycle.collected_regions.values != EnumMap<Generation, RegionCount>().values;
  }

  SizingPlan plan(const SizingSnapshot& snapshot) const override {
    const RegionCount total = total_regions(snapshot.heap);
    const RegionCount old = mode_ == Mode::Generational ? old_capacity(snapshot) : RegionCount();
    return {
        .old_capacity = old,
        .evacuation_reserve = settings_.evac_reserve.of(snapshot.heap.region_size * (total - old)),
        .old_limit = total - settings_.young.of(total),
        .reserves_at_once = latest_ != CycleKind::Old || old <= snapshot.heap.old.capacity};
  }

  RegionCount tenured_by_compaction(const CompactionSnapshot& snapshot) const override {
    if (mode_ != Mode::Generational) return {};
    // The survivors fill more regions than their bytes come to, and so does old's part of them.
    return RegionCount(static_cast<std::uint64_t>(std::round(
        snapshot.survivors.as_double() * (snapshot.tenured / never_zero(snapshot.live)))));
  }

 private:
  RegionCount old_capacity(const SizingSnapshot& snapshot) const {
    const HeapSnapshot& heap = snapshot.heap;
    const RegionCount total = total_regions(heap);
    const RegionCount least =
        release_ == Release::Jdk25 ? total - kMaxYoung.in(settings_).of(total) : RegionCount();
    if (!latest_) return least;
    // A cycle that only frees dead regions leaves the boundary where its final mark put it.
    if (*latest_ != CycleKind::Old && *latest_ != CycleKind::Full && !evacuated_) {
      return heap.old.capacity;
    }
    const RegionCount balanced = as_reserved(heap, balance(snapshot));
    // Young's bounds hold only for the transfer after old marking.
    const bool breaks_bounds = balanced > heap.old.capacity
                                   ? total - balanced < settings_.young.of(total)
                                   : balanced < least;
    return *latest_ == CycleKind::Old && breaks_bounds ? heap.old.capacity : balanced;
  }

  RegionCount balance(const SizingSnapshot& snapshot) const {
    const HeapSnapshot& heap = snapshot.heap;
    const RegionSize size = heap.region_size;
    const Bytes reserve = settings_.evac_reserve.of(young_capacity(heap));
    const Bytes runway = snapshot.runway.value_or(
        heap.young.available.minus_or_zero(settings_.min_free_threshold.of(young_capacity(heap))));
    const Bytes uncounted = release_ == Release::Jdk25 ? size * old_collected_ : Bytes();
    const Bytes reachable = heap.old.available.minus_or_zero(uncounted) + runway + reserve;
    const Bytes wanted = free_space_wanted(snapshot, reachable);
    if (wanted <= heap.old.available) {
      return heap.old.capacity -
             std::min(size.floor(heap.old.available - wanted), heap.old.free_regions);
    }
    const Bytes spare = release_ == Release::Jdk25 ? runway : runway.minus_or_zero(reserve);
    return heap.old.capacity + std::min({size.ceil(wanted - heap.old.available), size.floor(spare),
                                         heap.young.free_regions});
  }

  /// JDK 25 counts old's collected regions towards its wish, but then leaves them out of its
  /// reserve, so that large and small mixed cycles alternate. If that comes to less than nothing it
  /// wraps around, and old gets an empty region more for each of its partly used ones.
  RegionCount as_reserved(const HeapSnapshot& heap, RegionCount capacity) const {
    if (release_ != Release::Jdk25) return capacity;
    const RegionSize size = heap.region_size;
    const RegionCount empty = capacity - heap.old.regions;
    if (size * empty + old_tails(heap) >= size * old_collected_) {
      return capacity - std::min(old_collected_, empty);
    }
    return std::min(capacity + size.ceil((size * old_partly_used_).minus_or_zero(old_tails(heap))),
                    total_regions(heap) - heap.young.regions);
  }

  Bytes free_space_wanted(const SizingSnapshot& snapshot, Bytes within_reach) const {
    const Bytes tails = old_tails(snapshot.heap);
    const Bytes allowance = old_allowance(settings_, snapshot.heap).value_or(within_reach);
    Bytes mixed = snapshot.old.candidates_live.scaled(settings_.waste(Account::Old));
    const Bytes promotion =
        snapshot.old.promotion_potential.scaled(settings_.waste(Account::Promotion));
    if (release_ == Release::Jdk25) {
      if (!snapshot.old.mixed_candidates.is_zero()) mixed += tails;
      return std::min({mixed + promotion, allowance, within_reach});
    }
    const Bytes limit = std::min(allowance, kOldEvacShare.in(settings_).of(within_reach));
    return std::min(mixed + std::max(tails, promotion), std::max(tails, limit));
  }

  PolicySettings settings_;
  Mode mode_;
  Release release_;
  std::optional<CycleKind> latest_;
  bool evacuated_ = false;
  RegionCount old_collected_;
  RegionCount old_partly_used_;
};

}  // namespace

void add_generation_sizing(PolicyRegistry& registry) {
  add_release<JdkSizing>(
      registry, Release::Jdk25,
      "Old gets room for waiting candidates and promotions, as far as the trigger can spare it.",
      declare({}, kOldEvacShare, kMaxYoung));
  add_release<JdkSizing>(registry, Release::Jdk27,
                         "The same, but young keeps its reserve and has no upper bound.",
                         declare({}, kOldEvacShare));
}

}  // namespace evaclab::jdk
