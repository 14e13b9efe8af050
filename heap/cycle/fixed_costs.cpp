#include "heap/cycle/fixed_costs.hpp"

#include <utility>

namespace evaclab {

void FixedCosts::charge_work(Phase phase, CycleKind kind) {
  if constexpr (!platform::kSimulated) return;
  using platform::charge;
  switch (phase) {
    case Phase::Reset: {
      const HeapSnapshot heap = collector_.snapshot();
      charge(Cost::Cycle);
      if (starts_cold(phase)) charge(Cost::ColdCycle);
      if (kind == CycleKind::Global) charge(Cost::GlobalCycle);
      charge(Cost::ThreadVisited, collector_.world.thread_count());
      charge(Cost::CardInUse, heap.young.used.count() / kCardSize.count());
      if (!collector_.is_generational()) return;
      return charge(Cost::CardReset, heap.capacity().count() / kCardSize.count());
    }
    case Phase::Roots:
      return charge(Cost::RootPhase);
    case Phase::Mark:
      if (kind >= CycleKind::Old) charge(Cost::MarkRuntime);
      return charge(Cost::MarkPhase);
    case Phase::FinalMark:
      return charge(Cost::FinalMark);
    case Phase::Evacuate:
      return charge(Cost::EvacuatePhase);
    case Phase::UpdateRefs:
      if (kind != CycleKind::Young) charge(Cost::UpdateRuntime);
      return charge(Cost::UpdatePhase);
    case Phase::Cleanup:
      return charge(Cost::Cleanup);
    default:
      return;
  }
}

void FixedCosts::charge_concurrent(Phase phase, CycleKind kind) {
  charge_work(phase, kind);
  if (phase == Phase::Reset) platform::charge_wait(Cost::CycleWait);
}

void FixedCosts::charge_pause(Phase phase) {
  if constexpr (!platform::kSimulated) return;
  platform::charge(Cost::Pause);
  if (starts_cold(phase)) platform::charge(Cost::ColdPause);
}

bool FixedCosts::starts_cold(Phase phase) {
  constexpr Duration kStaysWarm = std::chrono::milliseconds(10);
  const Instant now = platform::now();
  return now - std::exchange(latest_start_[phase], now) > kStaysWarm;
}

}  // namespace evaclab
