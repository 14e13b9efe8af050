#include <fmt/core.h>

#include <chrono>

#include "harness/option_groups/groups.hpp"
#include "harness/option_groups/policy_idleness.hpp"
#include "harness/option_groups/policy_rows.hpp"
#include "harness/text/errors.hpp"

namespace evaclab {
namespace {

using PolicyRows = std::vector<PolicyRow>;

Domain percentages() { return Domain::number(0, 100); }
Domain waste_factors() { return Domain::number(1, 100); }
Domain tenuring_ages() { return Domain::count(1, kNeverTenure.count()); }

PolicyRows generation_rows() {
  return {
      policy_row(&PolicySettings::young,
                 {.name = "young",
                  .placeholder = "PERCENT",
                  .domain = Domain::number(1, 99),
                  .help = "Young's share of the heap; under adaptive sizing, its least share.",
                  .idle = idle::without_generations}),
      policy_row(&PolicySettings::generation_sizing,
                 {.name = "generation-sizing",
                  .help = "Whether old keeps a set share or takes only what it needs.",
                  .idle = idle::without_generations}),
  };
}

PolicyRows control_rows() {
  return {
      policy_row(&PolicySettings::heuristic,
                 {.name = "heuristic",
                  .help = "When cycles start and which regions they collect.",
                  .idle = idle::without_collector}),
      policy_row(&PolicySettings::trigger,
                 {.name = "trigger",
                  .help = "Whether the adaptive heuristic follows Shenandoah's statistics or the "
                          "measured cost of its cycles.",
                  .idle = idle::unless_adaptive}),
      policy_row(&PolicySettings::min_free_threshold,
                 {.name = "min-free-threshold",
                  .placeholder = "PERCENT",
                  .domain = percentages(),
                  .help = "The share of young that cycles try to keep free.",
                  .idle = idle::without_trigger_rules}),
      policy_row(&PolicySettings::guaranteed_interval, "5m; 30s if compact",
                 &PolicySettings::guaranteed_interval_in_force,
                 {.name = "guaranteed-interval",
                  .placeholder = "T",
                  .domain = Domain::time(Duration::zero(), std::chrono::hours(24 * 365)),
                  .help = "The longest time without a cycle; 0s for no limit.",
                  .idle = idle::without_trigger_rules}),
      policy_row(&PolicySettings::pacing,
                 {.name = "pacing",
                  .help = "What a mutator does when it allocates faster than a cycle advances.",
                  .idle = idle::without_concurrency}),
      policy_row(&PolicySettings::on_evac_failure,
                 {.name = "on-evac-failure",
                  .help = "Whether a failed copy stops the mutators or only keeps its region.",
                  .idle = idle::without_concurrency}),
      policy_row(
          &PolicySettings::degenerated_gc,
          {.name = "degenerated-gc",
           .help = "Whether a failed cycle is finished in a pause before a full one is tried.",
           .idle = idle::without_collector}),
      policy_row(&PolicySettings::full_gc_threshold,
                 {.name = "full-gc-threshold",
                  .placeholder = "N",
                  .domain = Domain::count(0, 1'000'000),
                  .help = "After more degenerated cycles in a row than this, the next is full.",
                  .idle = idle::without_degeneration}),
  };
}

PolicyRows collection_set_rows() {
  return {
      policy_row(&PolicySettings::garbage_threshold, "25; 10 if compact, 0 if aggressive",
                 &PolicySettings::garbage_threshold_in_force,
                 {.name = "garbage-threshold",
                  .placeholder = "PERCENT",
                  .domain = percentages(),
                  .help = "The garbage above which a young region is worth evacuating.",
                  .idle = idle::without_collector}),
      policy_row(&PolicySettings::old_garbage_threshold,
                 {.name = "old-garbage-threshold",
                  .placeholder = "PERCENT",
                  .domain = percentages(),
                  .help = "The garbage from which an old or aged region is not dense.",
                  .idle = idle::without_generations}),
      policy_row(&PolicySettings::immediate_threshold, "70; 100 if compact or aggressive",
                 &PolicySettings::immediate_threshold_in_force,
                 {.name = "immediate-threshold",
                  .placeholder = "PERCENT",
                  .domain = percentages(),
                  .help = "Skip evacuation when dead regions hold more of the garbage than this.",
                  .idle = idle::without_collector}),
  };
}

PolicyRows budget_rows() {
  const auto waste_of = [](Account account) {
    return [account](const PolicySettings& settings) { return settings.waste(account); };
  };
  return {
      policy_row(&PolicySettings::evac_waste,
                 {.name = "evac-waste",
                  .placeholder = "X",
                  .domain = waste_factors(),
                  .help = "Bytes reserved for each live young byte to be copied.",
                  .idle = idle::without_collector}),
      policy_row(&PolicySettings::old_evac_waste, "by preset, else --evac-waste",
                 waste_of(Account::Old),
                 {.name = "old-evac-waste",
                  .placeholder = "X",
                  .domain = waste_factors(),
                  .help = "Bytes reserved for each live old byte to be copied.",
                  .idle = idle::without_old_evacuation}),
      policy_row(&PolicySettings::promo_evac_waste, "by preset, else --evac-waste",
                 waste_of(Account::Promotion),
                 {.name = "promo-evac-waste",
                  .placeholder = "X",
                  .domain = waste_factors(),
                  .help = "Bytes reserved in old for each live byte of an aged region.",
                  .idle = idle::without_promotion}),
      policy_row(&PolicySettings::evac_reserve,
                 {.name = "evac-reserve",
                  .placeholder = "PERCENT",
                  .domain = Domain::number(1, 90),
                  .help = "The share of young held back for copies; by demand, the least share.",
                  .idle = idle::without_collector}),
      policy_row(&PolicySettings::old_evac_reserve,
                 {.name = "old-evac-reserve",
                  .placeholder = "PERCENT",
                  .domain = percentages(),
                  .help = "The share of old that one cycle may reserve for old copies.",
                  .idle = idle::without_old_evacuation}),
      policy_row(&PolicySettings::reserve_sizing,
                 {.name = "reserve-sizing",
                  .help = "Whether reserves are set shares or follow what is worth copying.",
                  .idle = idle::without_collector}),
      policy_row(&PolicySettings::evac_budget,
                 {.name = "evac-budget",
                  .help = "Whether copies may spill beyond their budget into mutator space.",
                  .idle = idle::without_collector}),
      policy_row(
          &PolicySettings::max_evac_lab_ratio,
          {.name = "max-evac-lab-ratio",
           .placeholder = "N",
           .domain = Domain::count(0, 1024),
           .help = "The largest evacuation LAB, in smallest LABs of 258 words; 0 for no cap.",
           .idle = idle::without_collector}),
      policy_row(&PolicySettings::lab_sizing, {.name = "lab-sizing",
                                               .help = "How a thread's evacuation LABs grow.",
                                               .idle = idle::without_collector}),
      policy_row(&PolicySettings::loans,
                 {.name = "loans",
                  .help = "Whether old lends empty regions to young until the cycle ends.",
                  .idle = idle::without_lender}),
  };
}

PolicyRows promotion_rows() {
  return {
      policy_row(&PolicySettings::region_promotion,
                 {.name = "region-promotion",
                  .help = "Aged regions are relabelled in the pause, evacuated, or relabelled "
                          "concurrently if dense and else evacuated.",
                  .idle = idle::without_promotion}),
      policy_row(&PolicySettings::tenuring, {.name = "tenuring",
                                             .help = "The rule that chooses the tenuring age.",
                                             .idle = idle::with_fixed_age}),
      policy_row(&PolicySettings::min_tenuring_age,
                 {.name = "min-tenuring-age",
                  .placeholder = "N",
                  .domain = tenuring_ages(),
                  .help = "The lowest tenuring age; 16, with the same maximum, never tenures.",
                  .idle = idle::without_generations}),
      policy_row(&PolicySettings::max_tenuring_age,
                 {.name = "max-tenuring-age",
                  .placeholder = "N",
                  .domain = tenuring_ages(),
                  .help = "The highest tenuring age; equal to the minimum, it fixes the age.",
                  .idle = idle::without_generations}),
      policy_row(&PolicySettings::census_ignore_older,
                 {.name = "census-ignore-older",
                  .help = "Whether mortality above the current tenuring age is disregarded.",
                  .idle = idle::without_mortality}),
      policy_row(&PolicySettings::tenuring_mortality,
                 {.name = "tenuring-mortality",
                  .placeholder = "X",
                  .domain = Domain::number(0.001, 0.999),
                  .help = "The share of a cohort that must die in a cycle for it to stay young.",
                  .idle = idle::without_mortality}),
  };
}

Option preset_option() {
  return {
      .name = "preset",
      .domain = Domain::one_of<Preset>(),
      .fallback = Default(FieldValue<Preset>::from(Preset::Genshen)),
      .help = "Defaults for the policy options: the five PRs as published, JDK 25, or our best.",
      .idle = idle::without_collector};
}

Option census_option() {
  return {.name = "census",
          .domain = Domain::one_of<CensusPoint>(),
          .fallback = Default(FieldValue<CensusPoint>::from(CensusPoint::Mark)),
          .help = "Whether ages are counted while marking, or while copying for the next cycle.",
          .idle = idle::without_generations};
}

void check_tenuring_ages(const Config& config) {
  const auto least = config.get<std::uint64_t>("min-tenuring-age");
  const auto most = config.get<std::uint64_t>("max-tenuring-age");
  if (least <= most) return;
  throw UsageError(
      fmt::format("--min-tenuring-age {} is above --max-tenuring-age {}", least, most));
}

std::vector<Option> options_in(const PolicyRows& rows) {
  std::vector<Option> options;
  for (const PolicyRow& row : rows) options.push_back(row.option);
  return options;
}

}  // namespace

std::vector<OptionGroup> policy_option_groups() {
  return {{"Heap", options_in(generation_rows())},
          {"Policy", {preset_option()}},
          {"Policy", options_in(control_rows())},
          {"Policy", options_in(collection_set_rows())},
          {"Evacuation", options_in(budget_rows())},
          {"Promotion", options_in(promotion_rows()), check_tenuring_ages},
          {"Promotion", {census_option()}}};
}

PolicySettings policy_settings(const Config& config) {
  PolicySettings settings;
  for (const auto rows :
       {generation_rows, control_rows, collection_set_rows, budget_rows, promotion_rows}) {
    for (const PolicyRow& row : rows()) row.apply(config, settings);
  }
  return settings;
}

Policies policies_for(const Config& config) {
  return make_policies(policy_settings(config), heap_settings(config));
}

}  // namespace evaclab
