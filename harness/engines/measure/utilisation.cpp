#include "harness/engines/measure/utilisation.hpp"

#include <algorithm>

namespace evaclab {
namespace {

/// Twice the longest window, since an event is heard only after its end, and may be heard late.
constexpr Duration kMemory = 2 * Utilisation::kWindows.back();

}  // namespace

void Utilisation::add_pause(Instant start, Instant end) {
  pauses_.push_back({start, end});
  digest_now_and_then(end);
}

void Utilisation::add_delay(MutatorId mutator, Instant start, Instant end) {
  delays_[mutator].push_back({start, end});
  digest_now_and_then(end);
}

std::array<double, Utilisation::kWindows.size()> Utilisation::shares() {
  examine_all();
  std::array<double, kWindows.size()> shares{};
  for (std::size_t i = 0; i < shares.size(); ++i) {
    shares[i] = 1 - to_seconds(most_lost_[i]) / to_seconds(kWindows[i]);
  }
  return shares;
}

void Utilisation::digest_now_and_then(Instant now) {
  if (now < examined_ + kMemory) return;
  examined_ = now;
  examine_all();
  const auto is_old = [&](const Gap& gap) { return gap.end < now - kMemory; };
  std::erase_if(pauses_, is_old);
  for (auto& [mutator, delays] : delays_) std::erase_if(delays, is_old);
  std::erase_if(delays_, [](const auto& entry) { return entry.second.empty(); });
}

void Utilisation::examine_all() {
  examine({});
  for (const auto& [mutator, delays] : delays_) examine(delays);
}

void Utilisation::examine(const Gaps& delays) {
  Gaps all(pauses_.size() + delays.size());
  std::ranges::merge(pauses_, delays, all.begin(), {}, &Gap::start, &Gap::start);
  Gaps disjoint;
  for (const Gap& gap : all) {
    if (!disjoint.empty() && gap.start <= disjoint.back().end) {
      disjoint.back().end = std::max(disjoint.back().end, gap.end);
    } else {
      disjoint.push_back(gap);
    }
  }

  // Some worst window ends where a gap ends: any other can slide there and lose no less.
  for (std::size_t i = 0; i < kWindows.size(); ++i) {
    if (most_lost_[i] == kWindows[i]) continue;
    auto oldest = disjoint.begin();
    Duration lost{};
    for (const Gap& gap : disjoint) {
      const Instant start = gap.end - kWindows[i];
      lost += gap.end - gap.start;
      for (; oldest->end <= start; ++oldest) lost -= oldest->end - oldest->start;
      most_lost_[i] = std::max(most_lost_[i], lost - std::max(start - oldest->start, Duration()));
    }
  }
}

}  // namespace evaclab
