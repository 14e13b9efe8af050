#include <memory>

#include "policies/evacuation/planner.hpp"
#include "policies/labs.hpp"
#include "policies/pacing.hpp"
#include "policies/recovery.hpp"
#include "policies/settings.hpp"
#include "policies/sizing.hpp"
#include "policies/tenuring/cost.hpp"
#include "policies/tenuring/mortality.hpp"
#include "policies/trigger/heuristics.hpp"

namespace evaclab {
namespace {

std::unique_ptr<TenuringPolicy> make_tenuring(const PolicySettings& settings) {
  if (settings.tenuring == TenuringRule::Cost) return std::make_unique<CostTenuring>(settings);
  return std::make_unique<MortalityTenuring>(settings);
}

std::unique_ptr<LabPolicy> make_labs(const PolicySettings& settings, RegionSize region) {
  const Words cap = lab_cap(settings.max_evac_lab_ratio, region);
  if (settings.lab_sizing == LabSizing::Fair) return std::make_unique<FairLabs>(cap);
  return std::make_unique<DoublingLabs>(cap);
}

std::unique_ptr<PacingPolicy> make_pacing(const PolicySettings& settings) {
  // The passive heuristic has no concurrent work to wait for.
  const Pacing method = settings.heuristic == Heuristic::Passive ? Pacing::None : settings.pacing;
  if (method == Pacing::Sleep) return std::make_unique<SleepPacing>();
  if (method == Pacing::Assist) return std::make_unique<AssistPacing>();
  return std::make_unique<NoPacing>();
}

}  // namespace

Policies make_policies(const PolicySettings& settings, const HeapSettings& heap) {
  return {.trigger = make_trigger(settings, heap.mode),
          .evacuation = std::make_unique<EvacuationPlanner>(settings, heap.census),
          .tenuring = make_tenuring(settings),
          .sizing = std::make_unique<GenerationSizer>(settings, heap.mode),
          .recovery = std::make_unique<Escalation>(settings),
          .labs = make_labs(settings, heap.region_size),
          .pacing = make_pacing(settings)};
}

}  // namespace evaclab
