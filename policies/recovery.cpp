#include "policies/recovery.hpp"

#include "policies/measures.hpp"

namespace evaclab {
namespace {

constexpr Percent kCriticalFree{1};
constexpr unsigned kMostFruitlessDegenerations = 2;
constexpr Percent kWorkableFree{2};
constexpr unsigned kMostFutileCompactions = 3;

bool made_progress(const CycleRecord& cycle) {
  const HeapSnapshot& before = cycle.before;
  const HeapSnapshot& after = cycle.after;
  const Bytes uncollected =
      before.young.used + before.old.used + after.allocated.minus_or_zero(before.allocated);
  return after.young.used + after.old.used + after.region_size.bytes() <= uncollected &&
         after.young.available >= kCriticalFree.of(after.region_size * after.young.capacity);
}

bool is_exhausted(const HeapSnapshot& heap) {
  return empty_regions(heap) <= kWorkableFree.of(total_regions(heap));
}

}  // namespace

void Escalation::observe(const CycleRecord& cycle) {
  if (cycle.abandoned || cycle.kind == CycleKind::Old) return;
  const bool fruitless = cycle.degenerated && !made_progress(cycle);
  fruitless_degenerations_ = fruitless ? fruitless_degenerations_ + 1 : 0;
  if (!is_exhausted(cycle.after)) {
    futile_compactions_ = 0;
  } else if (cycle.kind == CycleKind::Full) {
    ++futile_compactions_;
  }
}

Recovery Escalation::on_failure(const FailureSnapshot& snapshot) const {
  const FailedRequest request = snapshot.request;
  const bool copy = request == FailedRequest::YoungCopy || request == FailedRequest::OldCopy;
  const bool continues = settings_.on_evac_failure == EvacFailure::Continue;
  if (copy && continues) return Recovery::Continue;
  // A collector that keeps going when it can also hopes that a young cycle will open a gap.
  const bool needs_compaction = request == FailedRequest::OldCopy ||
                                (request == FailedRequest::HumongousAllocation && !continues);
  if (!settings_.degenerated_gc || needs_compaction) return Recovery::Full;
  // Under the passive heuristic every cycle is degenerated, so a run of them means nothing.
  const bool too_many = settings_.heuristic != Heuristic::Passive &&
                        snapshot.degenerated_in_a_row > settings_.full_gc_threshold;
  return too_many ? Recovery::Full : Recovery::Degenerate;
}

bool Escalation::upgrade_to_full() const {
  return fruitless_degenerations_ >= kMostFruitlessDegenerations;
}

bool Escalation::out_of_memory() const { return futile_compactions_ >= kMostFutileCompactions; }

}  // namespace evaclab
