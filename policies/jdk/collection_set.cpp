#include <algorithm>

#include "policies/built_in.hpp"
#include "policies/jdk/purse.hpp"

namespace evaclab::jdk {
namespace {

std::string without_garbage_floor(const PolicySettings& settings, Mode mode) {
  const std::string reason = idle::without_generations(settings, mode);
  return reason.empty() ? idle::unless_adaptive(settings, mode) : reason;
}

constexpr Tunable<Percent> kIgnoredGarbage{
    "ignored-garbage",
    {5},
    {0},
    {100},
    "A young region with no more than this percentage of garbage is not worth copying even when "
    "memory is short.",
    without_garbage_floor};
/// Old is drawn together until it fills all but one in this many of the regions that it spans, but
/// by no more than one in this many of its regions at a time.
constexpr std::size_t kDefragmentationParts = 8;

/// Equals keep their order.
void sort_by_rising_live(RegionList& regions) {
  std::ranges::stable_sort(regions, {}, &RegionSnapshot::live);
}

/// One final mark's choice.
class Chooser {
 public:
  Chooser(const PolicySettings& settings, Mode mode, Release release,
          const EvacuationSnapshot& snapshot)
      : settings_(settings),
        generational_(mode == Mode::Generational),
        release_(release),
        snapshot_(snapshot),
        size_(snapshot.heap.region_size),
        purse_(settings, mode, snapshot) {}

  RegionChoice choose() && {
    choice_.promote_in_pause = settings_.region_promotion == RegionPromotion::Pause;
    RegionList aged;
    RegionList others;
    for (const RegionSnapshot& region : snapshot_.regions) {
      if (snapshot_.kind == CycleKind::Global || !is_aged(region, snapshot_.tenuring_threshold)) {
        if (!region.humongous) others.push_back(region);
      } else if (is_promoted_by_copy(region, size_, settings_, release_)) {
        aged.push_back(region);
      } else if (may_be_relabelled(region)) {
        choice_.promote_in_place.push_back(region);
      }
    }
    add_aged(std::move(aged));
    const bool promotes =
        !purse_.live(Account::Promotion).is_zero() || !choice_.promote_in_place.empty();
    if (dead_regions_suffice() && (!promotes || release_ == Release::Jdk27)) {
      return {.reason = "too little garbage outside dead regions to evacuate"};
    }
    add_mixed();
    add_by_garbage(std::move(others));
    return std::move(choice_);
  }

 private:
  bool may_be_relabelled(const RegionSnapshot& region) const {
    if (region.humongous) return release_ == Release::Jdk25 || !region.plain_data;
    return !snapshot_.old_is_being_marked && !region.grew;
  }

  bool dead_regions_suffice() const {
    Bytes garbage = snapshot_.immediate_garbage;
    for (const RegionSnapshot& region : snapshot_.regions) garbage += region.garbage();
    if (garbage.is_zero()) return false;
    return std::floor(100 * snapshot_.immediate_garbage.as_double() / garbage.as_double()) >
           settings_.immediate_threshold_in_force().value;
  }

  void add_aged(RegionList aged) {
    sort_by_rising_live(aged);
    for (const RegionSnapshot& region : aged) add(region);
  }

  void add_mixed() {
    RegionList waiting(snapshot_.mixed_candidates.begin(), snapshot_.mixed_candidates.end());
    if (release_ == Release::Jdk27) sort_by_rising_live(waiting);
    std::ranges::copy(waiting, std::back_inserter(choice_.evacuate));
  }

  void add_by_garbage(RegionList regions) {
    // Among equals, the JVM's logs show it taking the same regions again and again: those that its
    // latest copies went to, at the top of the heap.
    std::ranges::reverse(regions);
    std::ranges::stable_sort(regions, std::greater(), &RegionSnapshot::garbage);
    const Bytes threshold = settings_.garbage_threshold_in_force().of(size_.bytes());
    const Bytes ignored = generational_ ? kIgnoredGarbage.in(settings_).of(size_.bytes()) : Bytes();
    const Bytes goal = garbage_goal();
    for (const RegionSnapshot& region : regions) {
      const bool is_needed = purse_.account_of(region) == Account::Young &&
                             (region.garbage() > ignored || !generational_) &&
                             gained_ + region.garbage() < goal;
      if (region.garbage() > threshold || is_needed) add(region);
    }
  }

  /// With generations, empty regions do not lower it, so that a roomy heap copies dense ones too.
  Bytes garbage_goal() const {
    if (settings_.heuristic != Heuristic::Adaptive) return {};
    const HeapSnapshot& heap = snapshot_.heap;
    return (settings_.min_free_threshold.of(heap.capacity()) + purse_.young_limit())
        .minus_or_zero(generational_ ? snapshot_.immediate_garbage
                                     : size_ * heap.young.free_regions);
  }

  /// What does not fit is still listed, so that the budgeting policy sees what it leaves.
  void add(const RegionSnapshot& region) {
    choice_.evacuate.push_back(region);
    if (purse_.pay_for(region) && region.generation == Generation::Young)
      gained_ += region.garbage();
  }

  const PolicySettings& settings_;
  const bool generational_;
  const Release release_;
  const EvacuationSnapshot& snapshot_;
  const RegionSize size_;
  Purse purse_;
  RegionChoice choice_;
  Bytes gained_;
};

class JdkCollectionSet final : public CollectionSetPolicy {
 public:
  JdkCollectionSet(const PolicyContext& context, Release release)
      : settings_(context.settings), mode_(context.heap.mode), release_(release) {}

  RegionChoice choose(const EvacuationSnapshot& snapshot) const override {
    return Chooser(settings_, mode_, release_, snapshot).choose();
  }

  RegionList mixed_candidates(std::span<const RegionSnapshot> regions,
                              RegionSize size) const override {
    const Bytes densest = size.bytes() - settings_.old_garbage_threshold.of(size.bytes());
    RegionList sparse;
    RegionList dense;
    for (const RegionSnapshot& region : regions) {
      (region.live <= densest ? sparse : dense).push_back(region);
    }
    sort_by_rising_live(sparse);
    if (release_ == Release::Jdk27 && kHumongousReserve.in(settings_) == Percent()) return sparse;

    const std::size_t most = std::min(regions.size() / kDefragmentationParts, dense.size());
    for (std::size_t lowest = 0; lowest < most; ++lowest) {
      const std::size_t span = index_of(dense.back().id) + 1 - index_of(dense[lowest].id);
      if ((dense.size() - lowest) * kDefragmentationParts >= span * (kDefragmentationParts - 1))
        break;
      sparse.push_back(dense[lowest]);
    }
    return sparse;
  }

 private:
  PolicySettings settings_;
  Mode mode_;
  Release release_;
};

}  // namespace

void add_collection_sets(PolicyRegistry& registry) {
  const std::vector<PolicyParameter> shared = declare({}, kIgnoredGarbage, kOldEvacShare);
  add_release<JdkCollectionSet>(
      registry, Release::Jdk25,
      "Aged regions, then the most garbage first. A region's tail is not garbage.", shared);
  add_release<JdkCollectionSet>(
      registry, Release::Jdk27,
      "The same, but arrays without references stay young, and dead regions always can suffice.",
      declare(shared, kLeastPromotedInPlace, kHumongousReserve));
}

}  // namespace evaclab::jdk
