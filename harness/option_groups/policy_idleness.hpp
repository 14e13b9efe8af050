#pragma once

#include <string>

#include "harness/options/config.hpp"

/// Why a policy option can change nothing in a configuration; empty if it can.
namespace evaclab::idle {

std::string without_collector(const Config& config);
std::string without_generations(const Config& config);
std::string without_concurrency(const Config& config);
std::string without_trigger_rules(const Config& config);
std::string unless_adaptive(const Config& config);
std::string without_degeneration(const Config& config);
std::string without_old_evacuation(const Config& config);
std::string without_lender(const Config& config);
std::string without_promotion(const Config& config);
std::string with_fixed_age(const Config& config);
std::string without_mortality(const Config& config);

}  // namespace evaclab::idle
