#include "policies/built_in.hpp"

namespace evaclab {

const PolicyRegistry& built_in_policies() {
  static const PolicyRegistry registry = [] {
    PolicyRegistry filled;
    for (const auto add :
         {add_triggers, add_garbage_first, add_budgeting, add_mortality_tenuring, add_cost_tenuring,
          add_lab_sizing, add_generation_sizing, add_pacing, add_recovery, jdk::add_triggers,
          jdk::add_collection_sets, jdk::add_budgeting, jdk::add_generation_sizing, jdk::add_pacing,
          jdk::add_recovery}) {
      add(filled);
    }
    return filled;
  }();
  return registry;
}

}  // namespace evaclab
