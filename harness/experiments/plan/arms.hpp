#pragma once

#include <string>
#include <vector>

#include "harness/config/config.hpp"
#include "harness/config/invocation.hpp"
#include "harness/model/plan.hpp"

namespace evaclab {

/// What a name in `--vary` stands for: an option, or else a parameter of a workload or a policy.
struct Varied {
  /// Null for a parameter.
  const Option* option = nullptr;
  ParameterChoices Choices::* parameters = &Choices::parameters;
  std::string parameter;
};

/// One combination of the values that `--vary` lists.
struct Arm {
  /// Unique, even among equal arms.
  std::string label;
  /// Each varied name with its value as typed.
  Named<std::string> values;
  Config config;
};

/// "param.NAME" always means the workload's parameter, and "policy-param.NAME" a policy's. Throws
/// `UsageError` for a name that nothing has.
Varied varied_by(const std::string& name, const Choices& choices);

/// The baseline comes first, and is alone if nothing is varied. Checks all that can be checked
/// before a run, and throws `UsageError`.
std::vector<Arm> arms_of(const Choices& choices);

Heading heading_of(const Invocation& invocation, const Scenario& scenario, const Config& config);
/// Sets the part of a plan that says what its arms are.
void describe_arms(const std::vector<Arm>& arms, Plan& plan);

}  // namespace evaclab
