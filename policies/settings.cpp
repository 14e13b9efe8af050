#include "policies/settings.hpp"

#include <chrono>
#include <utility>

namespace evaclab {
namespace {

// Shenandoah's defaults, and what its compact and aggressive heuristics make of them.
constexpr Percent kUsualGarbage{25};
constexpr Percent kCompactGarbage{10};
constexpr Percent kUsualImmediateGarbage{70};
constexpr Duration kUsualInterval = std::chrono::minutes(5);
constexpr Duration kCompactInterval = std::chrono::seconds(30);
/// Its waste factor without generations.
constexpr double kSingleGenerationWaste = 1.2;

/// All but budgeting's, which may be unset.
constexpr EnumMap<PolicyKind, std::string PolicySettings::*> kPolicyNames{
    {&PolicySettings::trigger, &PolicySettings::collection_set, nullptr, &PolicySettings::tenuring,
     &PolicySettings::lab_sizing, &PolicySettings::generation_sizing, &PolicySettings::pacing,
     &PolicySettings::recovery}};

PolicySettings jdk25_settings() {
  return {.preset = Preset::Jdk25,
          .young = Percent{20},
          .generation_sizing = built_in::kJdk25,
          .trigger = built_in::kJdk25,
          .collection_set = built_in::kJdk25,
          .pacing = built_in::kJdk25,
          .recovery = built_in::kJdk25,
          .evac_waste = 1.2,
          .old_evac_waste = 1.4,
          .promo_evac_waste = 1.2,
          .budgeting = built_in::kJdk25,
          .evac_budget = EvacBudget::Overflow,
          .max_evac_lab_ratio = 0,
          .loans = false,
          .free_set = FreeSetKind::Partitions,
          .whole_region_labs = true,
          .region_promotion = RegionPromotion::Hybrid,
          .tenuring = built_in::kJdk25};
}

PolicySettings jdk27_settings() {
  PolicySettings settings = jdk25_settings();
  settings.preset = Preset::Jdk27;
  settings.young = Percent{0};
  for (const PolicyKind kind :
       {PolicyKind::Trigger, PolicyKind::CollectionSet, PolicyKind::Sizing, PolicyKind::Recovery}) {
    settings.choose(kind, built_in::kJdk27);
  }
  settings.old_garbage_threshold = Percent{25};
  settings.pacing = built_in::kNoPacing;
  settings.whole_region_labs = false;
  return settings;
}

PolicySettings tuned_settings() {
  return {.preset = Preset::Tuned,
          .young = Percent{1},
          .generation_sizing = built_in::kAdaptiveSizing,
          .trigger = built_in::kCostTrigger,
          .old_garbage_threshold = Percent{20},
          .pacing = built_in::kAssistPacing,
          .on_evac_failure = EvacFailure::Continue,
          .evac_waste = 1.15,
          .evac_reserve = Percent{2},
          .old_evac_reserve = Percent{50},
          .reserve_sizing = ReserveSizing::Demand,
          .evac_budget = EvacBudget::Overflow,
          .max_evac_lab_ratio = 0,
          .lab_sizing = built_in::kFairLabs,
          .loans = false,
          .region_promotion = RegionPromotion::Hybrid,
          .tenuring = built_in::kCostTenuring};
}

}  // namespace

double PolicySettings::waste(Account account) const {
  if (account == Account::Old) return old_evac_waste.value_or(evac_waste);
  if (account == Account::Promotion) return promo_evac_waste.value_or(evac_waste);
  return evac_waste;
}

Percent PolicySettings::garbage_threshold_in_force() const {
  if (garbage_threshold) return *garbage_threshold;
  if (heuristic == Heuristic::Aggressive) return Percent{0};
  return heuristic == Heuristic::Compact ? kCompactGarbage : kUsualGarbage;
}

Percent PolicySettings::immediate_threshold_in_force() const {
  const bool always_evacuates =
      heuristic == Heuristic::Aggressive || heuristic == Heuristic::Compact;
  return immediate_threshold.value_or(always_evacuates ? Percent{100} : kUsualImmediateGarbage);
}

Duration PolicySettings::guaranteed_interval_in_force() const {
  return guaranteed_interval.value_or(heuristic == Heuristic::Compact ? kCompactInterval
                                                                      : kUsualInterval);
}

std::string PolicySettings::budgeting_in_force() const {
  return budgeting.value_or(std::string(name_of(reserve_sizing)));
}

std::string PolicySettings::policy_in_force(PolicyKind kind) const {
  if (kind == PolicyKind::Trigger && heuristic != Heuristic::Adaptive) {
    return std::string(name_of(heuristic));
  }
  if (kind == PolicyKind::Pacing && heuristic == Heuristic::Passive) return built_in::kNoPacing;
  if (kind == PolicyKind::Tenuring && has_fixed_age()) return built_in::kMortalityTenuring;
  return kind == PolicyKind::Budgeting ? budgeting_in_force() : this->*kPolicyNames[kind];
}

void PolicySettings::choose(PolicyKind kind, std::string name) {
  (kind == PolicyKind::Budgeting ? budgeting.emplace() : this->*kPolicyNames[kind]) =
      std::move(name);
}

HeapSettings suited_to(const PolicySettings& policy, HeapSettings heap) {
  heap.free_set = policy.free_set;
  if (policy.whole_region_labs) heap.largest_lab = heap.region_size.words();
  return heap;
}

PolicySettings preset_settings(Preset preset, Mode mode) {
  if (preset == Preset::Tuned) return tuned_settings();
  if (is_jdk(preset)) return preset == Preset::Jdk25 ? jdk25_settings() : jdk27_settings();
  PolicySettings settings;
  if (mode != Mode::Generational) {
    settings.evac_waste = kSingleGenerationWaste;
    settings.evac_budget = EvacBudget::Overflow;
  }
  return settings;
}

}  // namespace evaclab
