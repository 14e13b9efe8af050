#pragma once

#include <string>
#include <vector>

#include "harness/options/choices.hpp"

namespace evaclab {

std::vector<Scenario> built_in_scenarios();

/// A built-in scenario, or else a TOML file. Throws `UsageError`.
Scenario load_scenario(const std::string& name);

}  // namespace evaclab
