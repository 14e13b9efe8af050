#pragma once

#include <memory>

#include "heap/contract/policies.hpp"
#include "policies/settings.hpp"

namespace evaclab {

/// The heuristic's own rules, joined with those that all heuristics share.
std::unique_ptr<TriggerPolicy> make_trigger(const PolicySettings& settings, Mode mode);

}  // namespace evaclab
