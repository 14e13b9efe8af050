#pragma once

#include <optional>

#include "heap/base/enums.hpp"
#include "heap/base/units.hpp"
#include "heap/contract/policies.hpp"
#include "heap/contract/settings.hpp"

namespace evaclab {

enum class Preset { Genshen, Jdk25, Tuned };
constexpr auto names_of(Preset /*tag*/) { return enum_names("genshen", "jdk25", "tuned"); }

enum class Heuristic { Adaptive, Static, Compact, Aggressive, Passive };
constexpr auto names_of(Heuristic /*tag*/) {
  return enum_names("adaptive", "static", "compact", "aggressive", "passive");
}

/// How the adaptive heuristic times its cycles.
enum class TriggerModel { Statistics, Costs };
constexpr auto names_of(TriggerModel /*tag*/) { return enum_names("statistics", "costs"); }

enum class EvacFailure { Degenerate, Continue };
constexpr auto names_of(EvacFailure /*tag*/) { return enum_names("degenerate", "continue"); }

enum class GenerationSizing { Fixed, Adaptive };
constexpr auto names_of(GenerationSizing /*tag*/) { return enum_names("fixed", "adaptive"); }

enum class ReserveSizing { Share, Demand };
constexpr auto names_of(ReserveSizing /*tag*/) { return enum_names("share", "demand"); }

enum class EvacBudget { Enforced, Overflow };
constexpr auto names_of(EvacBudget /*tag*/) { return enum_names("enforced", "overflow"); }

enum class LabSizing { Doubling, Fair };
constexpr auto names_of(LabSizing /*tag*/) { return enum_names("doubling", "fair"); }

enum class RegionPromotion { Pause, Evacuate, Hybrid };
constexpr auto names_of(RegionPromotion /*tag*/) {
  return enum_names("pause", "evacuate", "hybrid");
}

enum class TenuringRule { Mortality, MortalityJdk26, Cost };
constexpr auto names_of(TenuringRule /*tag*/) {
  return enum_names("mortality", "mortality-jdk26", "cost");
}

struct Percent {
  /// Rounds down.
  template <class Unit>
  constexpr Quantity<Unit> of(Quantity<Unit> whole) const {
    return Quantity<Unit>(static_cast<std::uint64_t>(whole.as_double() * value / 100));
  }
  constexpr auto operator<=>(const Percent&) const = default;

  double value = 0;
};

/// The defaults are the `genshen` preset in generational mode. docs/policies.md explains each.
struct PolicySettings {
  /// Bytes reserved for each live byte that is to be copied.
  double waste(Account account) const;
  Percent garbage_threshold_in_force() const;
  Percent immediate_threshold_in_force() const;
  Duration guaranteed_interval_in_force() const;
  bool never_tenures() const { return min_tenuring_age == kNeverTenure; }

  Percent young{100.0 / 3};
  GenerationSizing generation_sizing = GenerationSizing::Fixed;

  Heuristic heuristic = Heuristic::Adaptive;
  TriggerModel trigger = TriggerModel::Statistics;
  Percent min_free_threshold{10};
  /// These three follow the heuristic unless set.
  std::optional<Percent> garbage_threshold;
  std::optional<Percent> immediate_threshold;
  std::optional<Duration> guaranteed_interval;
  Percent old_garbage_threshold{15};
  Pacing pacing = Pacing::None;
  EvacFailure on_evac_failure = EvacFailure::Degenerate;
  bool degenerated_gc = true;
  unsigned full_gc_threshold = 3;

  double evac_waste = 2.0;
  /// These two follow `evac_waste` unless set.
  std::optional<double> old_evac_waste;
  std::optional<double> promo_evac_waste;
  Percent evac_reserve{5};
  Percent old_evac_reserve{10};
  ReserveSizing reserve_sizing = ReserveSizing::Share;
  EvacBudget evac_budget = EvacBudget::Enforced;
  /// In smallest LABs; zero for no cap.
  unsigned max_evac_lab_ratio = 16;
  LabSizing lab_sizing = LabSizing::Doubling;
  bool loans = true;

  RegionPromotion region_promotion = RegionPromotion::Evacuate;
  TenuringRule tenuring = TenuringRule::Mortality;
  Age min_tenuring_age{1};
  Age max_tenuring_age = kOldestAge;
  bool census_ignore_older = true;
  double tenuring_mortality = 0.1;
};

PolicySettings preset_settings(Preset preset, Mode mode);

Policies make_policies(const PolicySettings& settings, const HeapSettings& heap);

}  // namespace evaclab
