#include "policies/settings.hpp"

#include <chrono>

namespace evaclab {
namespace {

PolicySettings jdk25_settings() {
  return {.young = Percent{20},
          .generation_sizing = GenerationSizing::Adaptive,
          .pacing = Pacing::Sleep,
          .evac_waste = 1.2,
          .old_evac_waste = 1.4,
          .promo_evac_waste = 1.2,
          .max_evac_lab_ratio = 0,
          .loans = false,
          .region_promotion = RegionPromotion::Hybrid};
}

PolicySettings tuned_settings() {
  return {.young = Percent{1},
          .generation_sizing = GenerationSizing::Adaptive,
          .trigger = TriggerModel::Costs,
          .old_garbage_threshold = Percent{20},
          .pacing = Pacing::Assist,
          .on_evac_failure = EvacFailure::Continue,
          .evac_waste = 1.15,
          .evac_reserve = Percent{2},
          .old_evac_reserve = Percent{50},
          .reserve_sizing = ReserveSizing::Demand,
          .evac_budget = EvacBudget::Overflow,
          .max_evac_lab_ratio = 0,
          .lab_sizing = LabSizing::Fair,
          .loans = false,
          .region_promotion = RegionPromotion::Hybrid,
          .tenuring = TenuringRule::Cost};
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
  return heuristic == Heuristic::Compact ? Percent{10} : Percent{25};
}

Percent PolicySettings::immediate_threshold_in_force() const {
  const bool always_evacuates =
      heuristic == Heuristic::Aggressive || heuristic == Heuristic::Compact;
  return immediate_threshold.value_or(always_evacuates ? Percent{100} : Percent{70});
}

Duration PolicySettings::guaranteed_interval_in_force() const {
  return guaranteed_interval.value_or(
      std::chrono::seconds(heuristic == Heuristic::Compact ? 30 : 300));
}

PolicySettings preset_settings(Preset preset, Mode mode) {
  if (preset == Preset::Tuned) return tuned_settings();
  PolicySettings settings = preset == Preset::Jdk25 ? jdk25_settings() : PolicySettings{};
  if (mode != Mode::Generational) {
    settings.evac_waste = 1.2;
    settings.evac_budget = EvacBudget::Overflow;
  }
  return settings;
}

}  // namespace evaclab
