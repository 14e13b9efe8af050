#pragma once

#include <string>

#include "policies/settings.hpp"

/// Why an option or a parameter can change nothing under some settings; empty if it can.
namespace evaclab::idle {

std::string without_collector(const PolicySettings& settings, Mode mode);
std::string without_generations(const PolicySettings& settings, Mode mode);
std::string without_concurrency(const PolicySettings& settings, Mode mode);
std::string without_trigger_rules(const PolicySettings& settings, Mode mode);
std::string unless_adaptive(const PolicySettings& settings, Mode mode);
std::string without_degeneration(const PolicySettings& settings, Mode mode);
std::string without_old_evacuation(const PolicySettings& settings, Mode mode);
std::string without_old_share(const PolicySettings& settings, Mode mode);
std::string without_reserve_rule(const PolicySettings& settings, Mode mode);
std::string without_boundary(const PolicySettings& settings, Mode mode);
std::string without_lender(const PolicySettings& settings, Mode mode);
std::string without_promotion(const PolicySettings& settings, Mode mode);
std::string with_fixed_age(const PolicySettings& settings, Mode mode);
std::string without_mortality(const PolicySettings& settings, Mode mode);
std::string without_demand_reserve(const PolicySettings& settings, Mode mode);
std::string without_room_for_promotion(const PolicySettings& settings, Mode mode);

}  // namespace evaclab::idle
