#pragma once

#include "harness/config/choices.hpp"
#include "policies/registry.hpp"

namespace evaclab {

/// Sets `policy` and `policy_parameters` from the preset and the choices. Throws `UsageError`.
void choose_policies(const Choices& choices, const PolicyRegistry& registry, Settings& settings);

}  // namespace evaclab
