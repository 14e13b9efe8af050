#include "policies/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "policies/idleness.hpp"
#include "policies/tunable.hpp"

namespace evaclab {
namespace {

using Rows = std::vector<PolicyOption>;

/// What a row says beside its field. A number needs a range; the rest have their type's choices.
template <class T>
struct Row {
  std::string name;
  std::string help;
  Idleness idle;
  std::vector<T> range;
  /// Narrows what the range or the choices would give.
  std::vector<T> draws;
  bool bears_on_evacuation = false;
  std::string default_rule = "by preset";
};

template <class T>
std::string placeholder_of() {
  if (std::is_same_v<T, Percent>) return "PERCENT";
  if (std::is_same_v<T, Duration>) return "T";
  if (std::is_same_v<T, double>) return "X";
  return std::is_same_v<T, unsigned> || std::is_same_v<T, Age> ? "N" : "";
}

template <class T, class Field, class InForce>
PolicyOption option(Field PolicySettings::* field, InForce in_force, Row<T> row) {
  PolicyOption made{
      .parameter = {.name = row.name,
                    .default_value = to_value(T{}),
                    .help = row.help,
                    .default_rule = row.default_rule},
      .placeholder = placeholder_of<T>(),
      .address_in = [=](const PolicySettings& in) { return &(in.*field); },
      .get = [=](const PolicySettings& from) { return to_value<T>(std::invoke(in_force, from)); },
      .set = [=](PolicySettings& in, const auto& value) { in.*field = from_value<T>(value); },
      .idle = row.idle,
      .bears_on_evacuation = row.bears_on_evacuation};
  if constexpr (std::is_enum_v<T>) made.parameter.choices = name_list<T>();
  if (!row.range.empty()) {
    made.parameter.least = to_value<T>(row.range.front());
    made.parameter.most = to_value<T>(row.range.back());
  }
  std::ranges::transform(row.draws, std::back_inserter(made.draws), to_value<T>);
  return made;
}

/// The preset gives its default.
template <class T>
PolicyOption option(T PolicySettings::* field, Row<T> row) {
  return option<T>(field, field, std::move(row));
}

/// It follows another option unless it is set, also by the preset.
template <class T, class InForce>
PolicyOption follower(std::optional<T> PolicySettings::* field, InForce in_force,
                      std::string default_rule, Row<T> row) {
  row.default_rule = std::move(default_rule);
  return option<T>(field, in_force, std::move(row));
}

const std::vector<Percent> kPercentages{{0}, {100}};
const std::vector<double> kWasteFactors{1, 100};
const std::vector<Age> kTenuringAges{Age(1), kNeverTenure};

Rows generation_rows() {
  return {
      option(&PolicySettings::young,
             {.name = "young",
              .help = "Young's share of the heap; under adaptive sizing, its least share.",
              .idle = idle::without_generations,
              .range = kPercentages,
              .draws = {{15}, {20}, {50}, {80}}}),
      option(&PolicySettings::generation_sizing,
             {.name = "generation-sizing",
              .help = "Whether old keeps a set share or takes only what it needs.",
              .idle = idle::without_boundary}),
  };
}

Rows control_rows() {
  using namespace std::chrono_literals;
  return {
      option(&PolicySettings::preset,
             {.name = "preset",
              .help = "Defaults for the policy options: the five PRs as published, JDK 25, JDK "
                      "27, or our best.",
              .idle = idle::without_collector,
              .default_rule = std::string(name_of(PolicySettings().preset))}),
      option(&PolicySettings::heuristic,
             {.name = "heuristic",
              .help = "When cycles start and which regions they collect.",
              .idle = idle::without_collector}),
      option(&PolicySettings::trigger,
             {.name = "trigger",
              .help = "The rules by which the adaptive heuristic starts its cycles.",
              .idle = idle::unless_adaptive}),
      option(&PolicySettings::min_free_threshold,
             {.name = "min-free-threshold",
              .help = "The share of young that cycles try to keep free.",
              .idle = idle::without_trigger_rules,
              .range = kPercentages,
              .draws = {{0}, {25}, {60}}}),
      follower(&PolicySettings::guaranteed_interval, &PolicySettings::guaranteed_interval_in_force,
               "5m; 30s if compact",
               {.name = "guaranteed-interval",
                .help = "The longest time without a cycle; 0s for no limit.",
                .idle = idle::without_trigger_rules,
                .range = {0s, kLongestTime},
                .draws = {0s, 20ms, 1s}}),
      option(&PolicySettings::pacing,
             {.name = "pacing",
              .help = "What a mutator does when it allocates faster than a cycle advances.",
              .idle = idle::without_concurrency}),
  };
}

Rows recovery_rows() {
  return {
      option(&PolicySettings::recovery, {.name = "recovery",
                                         .help = "What follows a failed allocation or copy.",
                                         .idle = idle::without_collector}),
      option(&PolicySettings::on_evac_failure,
             {.name = "on-evac-failure",
              .help = "Whether a failed copy stops the mutators or only keeps its region.",
              .idle = idle::without_concurrency,
              .bears_on_evacuation = true}),
      option(&PolicySettings::degenerated_gc,
             {.name = "degenerated-gc",
              .help = "Whether a failed cycle is finished in a pause before a full one is tried.",
              .idle = idle::without_collector}),
      option(&PolicySettings::full_gc_threshold,
             {.name = "full-gc-threshold",
              .help = "After more degenerated cycles in a row than this, the next is full.",
              .idle = idle::without_degeneration,
              .range = {0, 1'000'000}}),
  };
}

Rows collection_set_rows() {
  return {
      option(&PolicySettings::collection_set,
             {.name = "collection-set",
              .help = "Which regions are worth evacuating or promoting, and in what order.",
              .idle = idle::without_collector}),
      follower(&PolicySettings::garbage_threshold, &PolicySettings::garbage_threshold_in_force,
               "25; 10 if compact, 0 if aggressive",
               {.name = "garbage-threshold",
                .help = "The garbage above which a young region is worth evacuating.",
                .idle = idle::without_collector,
                .range = kPercentages}),
      option(&PolicySettings::old_garbage_threshold,
             {.name = "old-garbage-threshold",
              .help = "The garbage from which an old or aged region is not dense.",
              .idle = idle::without_generations,
              .range = kPercentages}),
      follower(&PolicySettings::immediate_threshold, &PolicySettings::immediate_threshold_in_force,
               "70; 100 if compact or aggressive",
               {.name = "immediate-threshold",
                .help = "Skip evacuation when dead regions hold more of the garbage than this.",
                .idle = idle::without_collector,
                .range = kPercentages}),
  };
}

Rows reserve_rows() {
  const auto waste_of = [](Account account) {
    return [account](const PolicySettings& settings) { return settings.waste(account); };
  };
  return {
      option(&PolicySettings::evac_waste,
             {.name = "evac-waste",
              .help = "Bytes reserved for each live young byte to be copied.",
              .idle = idle::without_collector,
              .range = kWasteFactors,
              .draws = {1, 1.2, 1.5, 2, 3},
              .bears_on_evacuation = true}),
      follower(&PolicySettings::old_evac_waste, waste_of(Account::Old),
               "by preset, else --evac-waste",
               {.name = "old-evac-waste",
                .help = "Bytes reserved for each live old byte to be copied.",
                .idle = idle::without_old_evacuation,
                .range = kWasteFactors,
                .draws = {1, 1.4, 3},
                .bears_on_evacuation = true}),
      follower(&PolicySettings::promo_evac_waste, waste_of(Account::Promotion),
               "by preset, else --evac-waste",
               {.name = "promo-evac-waste",
                .help = "Bytes reserved in old for each live byte of an aged region.",
                .idle = idle::without_promotion,
                .range = kWasteFactors,
                .draws = {1, 1.4, 3},
                .bears_on_evacuation = true}),
      option(&PolicySettings::evac_reserve,
             {.name = "evac-reserve",
              .help = "The share of young held back for copies; by demand, the least share.",
              .idle = idle::without_collector,
              .range = {{1}, {100}},
              .draws = {{2}, {10}, {25}},
              .bears_on_evacuation = true}),
      option(&PolicySettings::old_evac_reserve,
             {.name = "old-evac-reserve",
              .help = "The share of old that one cycle may reserve for old copies.",
              .idle = idle::without_old_share,
              .range = kPercentages,
              .bears_on_evacuation = true}),
      option(&PolicySettings::reserve_sizing,
             {.name = "reserve-sizing",
              .help = "Whether reserves are set shares or follow what is worth copying.",
              .idle = idle::without_reserve_rule}),
  };
}

Rows budget_rows() {
  return {
      follower(&PolicySettings::budgeting, &PolicySettings::budgeting_in_force,
               "the JDK's under its presets, else as --reserve-sizing",
               {.name = "budgeting",
                .help = "How much of the chosen regions a cycle pays for, and from what.",
                .idle = idle::without_collector,
                .bears_on_evacuation = true}),
      option(&PolicySettings::evac_budget,
             {.name = "evac-budget",
              .help = "Whether copies may spill beyond their budget into mutator space.",
              .idle = idle::without_collector,
              .bears_on_evacuation = true}),
      option(&PolicySettings::max_evac_lab_ratio,
             {.name = "max-evac-lab-ratio",
              .help = "The largest evacuation LAB, in smallest LABs of 258 words; 0 for no cap.",
              .idle = idle::without_collector,
              .range = {0, 1024},
              .draws = {0, 1, 64},
              .bears_on_evacuation = true}),
      option(&PolicySettings::lab_sizing, {.name = "lab-sizing",
                                           .help = "How a thread's evacuation LABs grow.",
                                           .idle = idle::without_collector,
                                           .bears_on_evacuation = true}),
      option(&PolicySettings::loans,
             {.name = "loans",
              .help = "Whether old lends empty regions to young until the cycle ends.",
              .idle = idle::without_lender}),
      option(&PolicySettings::free_set,
             {.name = "free-set",
              .help = "Whether only empty regions are reused, or tails too, as in the JDK.",
              .idle = idle::without_collector}),
      option(&PolicySettings::whole_region_labs,
             {.name = "whole-region-labs",
              .help = "Whether a TLAB or LAB may fill a region, or only 256k or a 32nd of one.",
              .idle = idle::without_collector}),
  };
}

/// Never tenuring is not drawn: under it, a load that fits may fail.
Rows promotion_rows() {
  return {
      option(&PolicySettings::region_promotion,
             {.name = "region-promotion",
              .help = "Aged regions are relabelled in the pause, evacuated, or relabelled "
                      "concurrently if dense and else evacuated.",
              .idle = idle::without_promotion}),
      option(&PolicySettings::tenuring, {.name = "tenuring",
                                         .help = "The rule that chooses the tenuring age.",
                                         .idle = idle::with_fixed_age}),
      option(&PolicySettings::min_tenuring_age,
             {.name = "min-tenuring-age",
              .help = "The lowest tenuring age; 16, with the same maximum, never tenures.",
              .idle = idle::without_generations,
              .range = kTenuringAges,
              .draws = {Age(1), Age(2), Age(4)}}),
      option(&PolicySettings::max_tenuring_age,
             {.name = "max-tenuring-age",
              .help = "The highest tenuring age; equal to the minimum, it fixes the age.",
              .idle = idle::without_generations,
              .range = kTenuringAges,
              .draws = {Age(1), Age(2), Age(4), Age(7), kOldestAge}}),
      option(&PolicySettings::census_ignore_older,
             {.name = "census-ignore-older",
              .help = "Whether mortality above the current tenuring age is disregarded.",
              .idle = idle::without_mortality}),
      option(&PolicySettings::tenuring_mortality,
             {.name = "tenuring-mortality",
              .help = "The share of a cohort that must die in a cycle for it to stay young.",
              .idle = idle::without_mortality,
              .range = {0.001, 0.999}}),
  };
}

}  // namespace

std::vector<PolicyOption> policy_options(const PolicyRegistry& registry) {
  const std::vector<std::pair<std::string, Rows>> groups{
      {"Heap", generation_rows()},    {"Policy", control_rows()},
      {"Policy", recovery_rows()},    {"Policy", collection_set_rows()},
      {"Evacuation", reserve_rows()}, {"Evacuation", budget_rows()},
      {"Promotion", promotion_rows()}};
  Rows all;
  for (const auto& [title, rows] : groups) {
    for (PolicyOption row : rows) {
      row.group = title;
      if (const auto kind = enum_named<PolicyKind>(row.parameter.name)) {
        row.parameter.choices = registry.names(*kind);
      }
      if (row.draws.empty()) row.draws = values_to_draw(row.parameter);
      all.push_back(std::move(row));
    }
  }
  return all;
}

PolicySettings resolve_policy_settings(const std::map<std::string, ParameterValue>& given,
                                       Mode mode) {
  static const Rows rows = policy_options();
  const auto with_given = [&](PolicySettings settings) {
    for (const auto& [name, value] : given) {
      const auto row = std::ranges::find(
          rows, name, [](const PolicyOption& one) -> auto& { return one.parameter.name; });
      require(row != rows.end(), fmt::format("there is no policy option '{}'", name));
      row->set(settings, value);
    }
    return settings;
  };
  PolicySettings settings = with_given(preset_settings(with_given({}).preset, mode));
  if (is_jdk(settings.preset)) {
    // The JDK's policies have no use for these options, so they bring in the ones that do.
    const auto has = [&](const char* name) { return given.contains(name); };
    if (!has("budgeting") && (has("loans") || has("old-evac-reserve") || has("reserve-sizing"))) {
      settings.budgeting.reset();
    }
    if (!has("generation-sizing") && settings.reserve_sizing == ReserveSizing::Demand) {
      settings.generation_sizing = built_in::kAdaptiveSizing;
    }
  }
  require(settings.min_tenuring_age <= settings.max_tenuring_age,
          fmt::format("--min-tenuring-age {} is above --max-tenuring-age {}",
                      settings.min_tenuring_age.count(), settings.max_tenuring_age.count()));
  return settings;
}

std::vector<ParameterValue> values_to_draw(const Parameter& parameter) {
  if (!parameter.choices.empty()) return {parameter.choices.begin(), parameter.choices.end()};
  return std::visit(
      [&]<class T>(const T& usual) -> std::vector<ParameterValue> {
        if constexpr (std::is_same_v<T, bool>) {
          return {false, true};
        } else if constexpr (std::is_same_v<T, std::string>) {
          return {usual};
        } else {
          if (!parameter.least || !parameter.most) return {usual};
          const T least = std::get<T>(*parameter.least);
          const T most = std::get<T>(*parameter.most);
          return {least, T(least + (most - least) / 2), most};
        }
      },
      parameter.default_value);
}

}  // namespace evaclab
