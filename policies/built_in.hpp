#pragma once

#include "policies/registry.hpp"

// Each does what a plugin's `evaclab_add_policies` does.

namespace evaclab {

void add_triggers(PolicyRegistry& registry);
void add_garbage_first(PolicyRegistry& registry);
void add_budgeting(PolicyRegistry& registry);
void add_mortality_tenuring(PolicyRegistry& registry);
void add_cost_tenuring(PolicyRegistry& registry);
void add_lab_sizing(PolicyRegistry& registry);
void add_generation_sizing(PolicyRegistry& registry);
void add_pacing(PolicyRegistry& registry);
void add_recovery(PolicyRegistry& registry);

namespace jdk {

void add_triggers(PolicyRegistry& registry);
void add_collection_sets(PolicyRegistry& registry);
void add_budgeting(PolicyRegistry& registry);
void add_generation_sizing(PolicyRegistry& registry);
void add_pacing(PolicyRegistry& registry);
void add_recovery(PolicyRegistry& registry);

}  // namespace jdk

}  // namespace evaclab
