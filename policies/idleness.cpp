#include "policies/idleness.hpp"

#include <fmt/core.h>

#include <initializer_list>

namespace evaclab::idle {
namespace {

std::string first_of(std::initializer_list<std::string> reasons) {
  for (const std::string& reason : reasons) {
    if (!reason.empty()) return reason;
  }
  return {};
}

std::string when(bool holds, std::string_view option, std::string_view value) {
  return holds ? fmt::format("with --{} {}", option, value) : "";
}

std::string with(const PolicySettings& settings, Heuristic heuristic) {
  return when(settings.heuristic == heuristic, "heuristic", name_of(heuristic));
}

/// Names the option that the user chose it with.
std::string with_demand_budgets(const PolicySettings& settings, std::string_view lead) {
  if (!settings.budgets_by_demand()) return {};
  return fmt::format("{} --{} demand", lead, settings.budgeting ? "budgeting" : "reserve-sizing");
}

std::string with_jdk_budgets(const PolicySettings& settings) {
  const std::string budgeting = settings.budgeting_in_force();
  return when(built_in::is_jdk(budgeting), "budgeting", budgeting);
}

}  // namespace

std::string without_collector(const PolicySettings& /*settings*/, Mode mode) {
  return when(mode == Mode::None, "mode", name_of(mode));
}

std::string without_generations(const PolicySettings& /*settings*/, Mode mode) {
  return when(mode != Mode::Generational, "mode", name_of(mode));
}

std::string without_concurrency(const PolicySettings& settings, Mode mode) {
  return first_of({without_collector(settings, mode), with(settings, Heuristic::Passive)});
}

std::string without_trigger_rules(const PolicySettings& settings, Mode mode) {
  const std::string trigger = settings.policy_in_force(PolicyKind::Trigger);
  const bool has_none =
      trigger == name_of(Heuristic::Aggressive) || trigger == name_of(Heuristic::Passive);
  return first_of({without_concurrency(settings, mode), with(settings, Heuristic::Aggressive),
                   when(has_none, "trigger", trigger)});
}

std::string unless_adaptive(const PolicySettings& settings, Mode mode) {
  return first_of(
      {without_collector(settings, mode),
       when(settings.heuristic != Heuristic::Adaptive, "heuristic", name_of(settings.heuristic))});
}

std::string without_degeneration(const PolicySettings& settings, Mode mode) {
  return first_of({without_concurrency(settings, mode),
                   when(!settings.degenerated_gc, "degenerated-gc", "off")});
}

std::string without_old_evacuation(const PolicySettings& settings, Mode mode) {
  return first_of({without_generations(settings, mode), without_concurrency(settings, mode)});
}

std::string without_old_share(const PolicySettings& settings, Mode mode) {
  const bool sizes_by_it = settings.generation_sizing == built_in::kAdaptiveSizing;
  return first_of(
      {without_old_evacuation(settings, mode), sizes_by_it ? "" : with_jdk_budgets(settings)});
}

std::string without_reserve_rule(const PolicySettings& settings, Mode mode) {
  const bool has_no_reader =
      built_in::is_jdk(settings.generation_sizing) && built_in::is_jdk(settings.collection_set);
  return first_of(
      {without_collector(settings, mode), has_no_reader ? with_jdk_budgets(settings) : ""});
}

std::string without_boundary(const PolicySettings& settings, Mode mode) {
  // The built-in policies differ only in that, but another may hold back a reserve of its own.
  const bool is_built_in =
      settings.sizes_adaptively() || settings.generation_sizing == built_in::kFixedSizing;
  return is_built_in ? without_generations(settings, mode) : without_collector(settings, mode);
}

std::string without_lender(const PolicySettings& settings, Mode mode) {
  return first_of({without_generations(settings, mode), with_jdk_budgets(settings),
                   settings.sizes_adaptively()
                       ? with_demand_budgets(settings, "with --generation-sizing adaptive and")
                       : ""});
}

std::string without_promotion(const PolicySettings& settings, Mode mode) {
  return first_of({without_generations(settings, mode),
                   when(settings.never_tenures(), "min-tenuring-age", "16")});
}

std::string with_fixed_age(const PolicySettings& settings, Mode mode) {
  return first_of(
      {without_generations(settings, mode),
       when(settings.has_fixed_age(), "min-tenuring-age", "equal to --max-tenuring-age")});
}

std::string without_mortality(const PolicySettings& settings, Mode mode) {
  return first_of(
      {with_fixed_age(settings, mode),
       when(settings.tenuring == built_in::kCostTenuring, "tenuring", settings.tenuring)});
}

std::string without_demand_reserve(const PolicySettings& settings, Mode /*mode*/) {
  return when(settings.reserve_sizing != ReserveSizing::Demand, "reserve-sizing",
              name_of(settings.reserve_sizing));
}

std::string without_room_for_promotion(const PolicySettings& settings, Mode mode) {
  return first_of({without_promotion(settings, mode), with_demand_budgets(settings, "with")});
}

}  // namespace evaclab::idle
