#include <iostream>

#include "mutators/plugin.hpp"
#include "policies/testing.hpp"

// Tests the policies on hand-made snapshots, with no heap. Any test framework would do as well.

using namespace evaclab;
using namespace evaclab::imaginary;

bool starts_with_young_at(std::uint64_t percent, const PolicyRegistry& registry) {
  PolicySettings settings{.trigger = "occupancy"};
  settings.parameters.entries["young-occupancy"].value = 60.0;
  const Policies policies = policies_with(settings, Mode::Generational, registry);
  TriggerSnapshot snapshot{.heap = heap_of(generation(100, percent), generation(200, 0))};
  snapshot.heap.allocated = snapshot.heap.young.used;
  return policies.trigger->decide(snapshot).has_value();
}

bool takes_the_oldest_first(const PolicyRegistry& registry) {
  MarkedHeap marked{.settings = {.collection_set = "oldest-first"}};
  const RegionId emptiest = marked.add(0.1, Age(0));
  const RegionId oldest = marked.add(0.5, Age(2));
  return marked.plan(registry).collection_set == std::vector{oldest, emptiest};
}

int main() {
  PolicyRegistry registry = built_in_policies();
  evaclab_add_policies(registry);
  const bool passed = !starts_with_young_at(59, registry) && starts_with_young_at(60, registry) &&
                      takes_the_oldest_first(registry);
  std::cout << (passed ? "passed\n" : "FAILED\n");
  return passed ? 0 : 1;
}
