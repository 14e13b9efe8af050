#pragma once

#include <string>
#include <vector>

#include "harness/config/config.hpp"
#include "harness/config/invocation.hpp"
#include "harness/model/plan.hpp"

namespace evaclab {

/// One combination of the values that `--vary` lists.
struct Arm {
  /// Unique, even among equal arms.
  std::string label;
  /// Each varied name with its value as typed.
  Named<std::string> values;
  Config config;
};

/// Forgets what was chosen for the setting that a name in `--vary` stands for.
void drop_varied(const std::string& name, Choices& choices);

/// The baseline comes first, and is alone if nothing is varied. Checks all that can be checked
/// before a run, and throws `UsageError`.
std::vector<Arm> arms_of(const Choices& choices);

Heading heading_of(const Invocation& invocation, const Scenario& scenario, const Config& config);
/// Sets the part of a plan that says what its arms are.
void describe_arms(const std::vector<Arm>& arms, Plan& plan);

}  // namespace evaclab
