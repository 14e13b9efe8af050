#include "harness/option_groups/policy_idleness.hpp"

#include <fmt/core.h>

#include <initializer_list>

#include "policies/settings.hpp"

namespace evaclab::idle {
namespace {

std::string first_of(std::initializer_list<std::string> reasons) {
  for (const std::string& reason : reasons) {
    if (!reason.empty()) return reason;
  }
  return {};
}

std::string with_current(const Config& config, const std::string& option) {
  return fmt::format("with --{} {}", option, spell(config.value(option).value()));
}

template <class Setting>
std::string with(const Config& config, const std::string& option, Setting setting) {
  return config.get<Setting>(option) == setting ? with_current(config, option) : "";
}

template <class Setting>
std::string unless(const Config& config, const std::string& option, Setting setting) {
  return config.get<Setting>(option) == setting ? "" : with_current(config, option);
}

}  // namespace

std::string without_collector(const Config& config) { return with(config, "mode", Mode::None); }

std::string without_generations(const Config& config) {
  return unless(config, "mode", Mode::Generational);
}

std::string without_concurrency(const Config& config) {
  return first_of({without_collector(config), with(config, "heuristic", Heuristic::Passive)});
}

std::string without_trigger_rules(const Config& config) {
  return first_of({without_concurrency(config), with(config, "heuristic", Heuristic::Aggressive)});
}

std::string unless_adaptive(const Config& config) {
  return first_of({without_collector(config), unless(config, "heuristic", Heuristic::Adaptive)});
}

std::string without_degeneration(const Config& config) {
  return first_of({without_concurrency(config), with(config, "degenerated-gc", false)});
}

std::string without_old_evacuation(const Config& config) {
  return first_of({without_generations(config), without_concurrency(config)});
}

std::string without_lender(const Config& config) {
  const bool pooled =
      config.get<GenerationSizing>("generation-sizing") == GenerationSizing::Adaptive &&
      config.get<ReserveSizing>("reserve-sizing") == ReserveSizing::Demand;
  return first_of({without_generations(config),
                   pooled ? "with --generation-sizing adaptive and --reserve-sizing demand" : ""});
}

std::string without_promotion(const Config& config) {
  return first_of(
      {without_generations(config), with(config, "min-tenuring-age", kNeverTenure.count())});
}

std::string with_fixed_age(const Config& config) {
  const bool fixed = config.value("min-tenuring-age") == config.value("max-tenuring-age");
  return first_of({without_generations(config),
                   fixed ? "with --min-tenuring-age equal to --max-tenuring-age" : ""});
}

std::string without_mortality(const Config& config) {
  return first_of({with_fixed_age(config), with(config, "tenuring", TenuringRule::Cost)});
}

}  // namespace evaclab::idle
