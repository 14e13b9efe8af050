#include "heap/cycle/pacer.hpp"

#include <numeric>

namespace evaclab {
namespace {

constexpr std::size_t kMarkingsRemembered = 5;

}  // namespace

void Pacer::begin(const PacingSnapshot& snapshot) {
  const platform::Lock lock(mutex_);
  if (snapshot_.phase == Phase::Mark && !markings_.empty()) markings_.back() += work_done();
  if (!snapshot.phase && snapshot_.phase && snapshot_.kind != CycleKind::Old) {
    const std::optional<Bytes> allowed = allowance();
    left_by_latest_cycle_ = allowed ? std::optional(allowed->minus_or_zero(spent())) : std::nullopt;
  }
  snapshot_ = snapshot;
  if (snapshot.phase == Phase::Mark && snapshot.kind != CycleKind::Old) {
    snapshot_.usual_marking = usual_marking();
  }
  progress_at_start_ = crew_.progress();
  if (!snapshot.phase) cycles_ended_.fetch_add(1);
}

bool Pacer::would_exceed(Bytes request) const {
  const platform::Lock lock(mutex_);
  const std::optional<Bytes> allowed = allowance();
  return allowed && spent() + request > *allowed;
}

std::optional<Bytes> Pacer::allowance() const {
  PacingSnapshot now = snapshot_;
  now.work_done = work_done();
  now.polled = polled_.load(std::memory_order_relaxed).minus_or_zero(now.heap.allocated);
  return policy_.allowance(now);
}

Bytes Pacer::usual_marking() {
  const Bytes mean = std::accumulate(markings_.begin(), markings_.end(), Bytes()) /
                     std::max<std::size_t>(markings_.size(), 1);
  if (markings_.size() == kMarkingsRemembered) markings_.pop_front();
  markings_.emplace_back();
  return mean;
}

}  // namespace evaclab
