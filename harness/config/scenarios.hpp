#pragma once

#include <string>
#include <vector>

#include "harness/config/choices.hpp"

namespace evaclab {

struct Scenario {
  /// As the user named it; empty if none was.
  std::string name;
  std::string description;
  Choices choices;
};

std::vector<Scenario> built_in_scenarios();

/// Throws `UsageError`.
Scenario parse_scenario(const std::string& name, std::string_view text);

/// A built-in scenario, or else a TOML file. Throws `UsageError`.
Scenario load_scenario(const std::string& name);

}  // namespace evaclab
