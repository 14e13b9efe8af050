#include "harness/config/invocation.hpp"

#include <fmt/core.h>

#include "harness/config/overwriting.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {

Scenario Invocation::scenario() const {
  if (!operands.empty() && (operands[0] == "java" || operands[0].ends_with("/java"))) {
    throw UsageError("a java command goes after two dashes, as in `-- java -jar app.jar`");
  }
  if (operands.size() > 1) {
    throw UsageError(fmt::format("{} takes one scenario, but got '{}'", name_of(command),
                                 joined(operands, "' and '")));
  }
  return operands.empty() ? Scenario{.choices = choices} : scenarios().front();
}

std::vector<Scenario> Invocation::scenarios() const {
  std::vector<Scenario> named;
  for (const std::string& operand : operands) {
    named.push_back(load_scenario(operand));
    named.back().choices.overlay(choices);
    protect_input(operand, "the scenario", named.back().choices);
  }
  return named;
}

}  // namespace evaclab
