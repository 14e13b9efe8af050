#include "policies/jdk/purse.hpp"

#include <algorithm>

namespace evaclab::jdk {
namespace {

/// The compact heuristic copies into at most this much of the free space.
constexpr Percent kCompactShare{75};

Bytes young_live_limit(const PolicySettings& settings, const HeapSnapshot& heap, Bytes reserve,
                       bool generational) {
  switch (settings.heuristic) {
    case Heuristic::Adaptive:
      return reserve.scaled(1 / settings.evac_waste);
    case Heuristic::Compact:
      // With generations, which the JDK does not offer it, young's reserve can always be used.
      return std::max(kCompactShare.of(heap.mutator_available),
                      generational ? reserve.scaled(1 / settings.evac_waste) : Bytes());
    case Heuristic::Passive:
      return std::max(reserve, heap.mutator_available).scaled(1 / settings.evac_waste);
    default:
      return heap.capacity();
  }
}

}  // namespace

Purse::Purse(const PolicySettings& settings, Mode mode, const EvacuationSnapshot& snapshot)
    : settings_(settings),
      region_(snapshot.heap.region_size),
      threshold_(snapshot.tenuring_threshold),
      generational_(mode == Mode::Generational),
      global_(snapshot.kind == CycleKind::Global) {
  const HeapSnapshot& heap = snapshot.heap;
  const Bytes share = settings.evac_reserve.of(young_capacity(heap));
  reserves_[Account::Young] = generational_ ? std::min(share, heap.young.available) : share;
  const Bytes allowance =
      std::min(heap.old.available, old_allowance(settings, heap).value_or(heap.old.available));
  if (global_ || !snapshot.mixed_candidates.empty()) {
    // Tails do not count here, though they do when old is sized.
    reserves_[Account::Old] = std::min(allowance, region_ * heap.old.free_regions);
  }
  if (!global_) reserves_[Account::Promotion] = allowance - reserves_[Account::Old];

  for (const Account account : {Account::Promotion, Account::Old}) {
    limits_[account] = reserves_[account].scaled(1 / settings.waste(account));
  }
  young_limit_ = young_live_limit(settings, heap, reserves_[Account::Young], generational_);
  if (global_ && generational_)
    pool_ = std::min(region_.floor(young_limit_), heap.young.free_regions);
  limits_[Account::Young] = young_limit_ - region_ * pool_;
}

Account Purse::account_of(const RegionSnapshot& region) const {
  const Account usual = evaclab::account_of(region, threshold_);
  return global_ && usual == Account::Promotion ? Account::Old : usual;
}

bool Purse::pay_for(const RegionSnapshot& region) {
  const Account account = account_of(region);
  const Bytes wanted = live_[account] + region.live;
  while (wanted > limits_[account] && !pool_.is_zero()) {
    pool_ -= RegionCount(1);
    limits_[account] += region_.bytes().scaled(1 / settings_.waste(account));
    if (account == Account::Old) drawn_by_old_ += RegionCount(1);
  }
  if (closed_[account] || wanted > limits_[account]) {
    closed_[account] = !generational_ || (account == Account::Old && !global_);
    return false;
  }
  live_[account] = wanted;
  return true;
}

bool is_promoted_by_copy(const RegionSnapshot& region, RegionSize size,
                         const PolicySettings& settings, Release release) {
  if (region.humongous || settings.region_promotion == RegionPromotion::Pause) return false;
  return settings.region_promotion == RegionPromotion::Evacuate ||
         region.garbage() >= settings.old_garbage_threshold.of(size.bytes()) ||
         (release == Release::Jdk27 &&
          region.used <= kLeastPromotedInPlace.in(settings).of(size.bytes()));
}

}  // namespace evaclab::jdk
