#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "heap/base/enums.hpp"
#include "heap/base/parameters.hpp"
#include "heap/base/units.hpp"
#include "heap/contract/policies.hpp"
#include "heap/contract/settings.hpp"

namespace evaclab {

enum class Preset { Genshen, Jdk25, Jdk27, Tuned };
constexpr auto names_of(Preset /*tag*/) { return enum_names("genshen", "jdk25", "jdk27", "tuned"); }
constexpr bool is_jdk(Preset preset) { return preset == Preset::Jdk25 || preset == Preset::Jdk27; }

enum class Heuristic { Adaptive, Static, Compact, Aggressive, Passive };
constexpr auto names_of(Heuristic /*tag*/) {
  return enum_names("adaptive", "static", "compact", "aggressive", "passive");
}

enum class EvacFailure { Degenerate, Continue };
constexpr auto names_of(EvacFailure /*tag*/) { return enum_names("degenerate", "continue"); }

enum class ReserveSizing { Share, Demand };
constexpr auto names_of(ReserveSizing /*tag*/) { return enum_names("share", "demand"); }

enum class EvacBudget { Enforced, Overflow };
constexpr auto names_of(EvacBudget /*tag*/) { return enum_names("enforced", "overflow"); }

enum class RegionPromotion { Pause, Evacuate, Hybrid };
constexpr auto names_of(RegionPromotion /*tag*/) {
  return enum_names("pause", "evacuate", "hybrid");
}

/// The names of the built-in policies, apart from those that share a `Heuristic`'s or a
/// `ReserveSizing`'s.
namespace built_in {
inline constexpr const char* kStatisticsTrigger = "statistics";
inline constexpr const char* kCostTrigger = "costs";
inline constexpr const char* kGarbageFirst = "garbage-first";
inline constexpr const char* kMortalityTenuring = "mortality";
inline constexpr const char* kJdk26Tenuring = "mortality-jdk26";
inline constexpr const char* kCostTenuring = "cost";
inline constexpr const char* kDoublingLabs = "doubling";
inline constexpr const char* kFairLabs = "fair";
inline constexpr const char* kFixedSizing = "fixed";
inline constexpr const char* kAdaptiveSizing = "adaptive";
inline constexpr const char* kNoPacing = "none";
inline constexpr const char* kSleepPacing = "sleep";
inline constexpr const char* kAssistPacing = "assist";
inline constexpr const char* kEscalation = "escalation";
/// Of every kind in which that JDK has rules of its own.
inline constexpr const char* kJdk25 = "jdk25";
inline constexpr const char* kJdk27 = "jdk27";
constexpr bool is_jdk(std::string_view name) { return name == kJdk25 || name == kJdk27; }
}  // namespace built_in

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
  bool has_fixed_age() const { return min_tenuring_age == max_tenuring_age; }
  bool sizes_adaptively() const {
    return generation_sizing == built_in::kAdaptiveSizing || built_in::is_jdk(generation_sizing);
  }
  std::string budgeting_in_force() const;
  bool budgets_by_demand() const { return budgeting_in_force() == name_of(ReserveSizing::Demand); }
  /// The name of the policy that runs. Another heuristic than the adaptive one brings its own
  /// trigger, the passive one has nothing to pace, and a fixed age leaves no rule a choice.
  std::string policy_in_force(PolicyKind kind) const;
  void choose(PolicyKind kind, std::string name);

  /// Only says where the other defaults came from.
  Preset preset = Preset::Genshen;
  Percent young{100.0 / 3};
  std::string generation_sizing = built_in::kFixedSizing;

  Heuristic heuristic = Heuristic::Adaptive;
  std::string trigger = built_in::kStatisticsTrigger;
  std::string collection_set = built_in::kGarbageFirst;
  Percent min_free_threshold{10};
  /// These three follow the heuristic unless set.
  std::optional<Percent> garbage_threshold;
  std::optional<Percent> immediate_threshold;
  std::optional<Duration> guaranteed_interval;
  Percent old_garbage_threshold{15};
  std::string pacing = built_in::kNoPacing;
  std::string recovery = built_in::kEscalation;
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
  /// Follows `reserve_sizing` unless set.
  std::optional<std::string> budgeting;
  EvacBudget evac_budget = EvacBudget::Enforced;
  /// In smallest LABs; zero for no cap.
  unsigned max_evac_lab_ratio = 16;
  std::string lab_sizing = built_in::kDoublingLabs;
  bool loans = true;
  /// The heap reads these two from its own settings.
  FreeSetKind free_set = FreeSetKind::Streams;
  bool whole_region_labs = false;

  RegionPromotion region_promotion = RegionPromotion::Evacuate;
  std::string tenuring = built_in::kMortalityTenuring;
  Age min_tenuring_age{1};
  Age max_tenuring_age = kOldestAge;
  bool census_ignore_older = true;
  double tenuring_mortality = 0.1;

  /// Values for parameters of the policies in force. One that is left out has its default.
  Parameters parameters;
};

/// Gives the heap the mechanisms that `policy` asks for.
HeapSettings suited_to(const PolicySettings& policy, HeapSettings heap);

PolicySettings preset_settings(Preset preset, Mode mode);

}  // namespace evaclab
