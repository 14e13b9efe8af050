#include "mutators/built_in.hpp"
#include "mutators/plugin.hpp"

// The plugin is linked with its own build of the cache workload's source.
void evaclab_add_workloads(std::vector<evaclab::WorkloadType>& workloads) {
  workloads.push_back(evaclab::cache_workload());
  workloads.back().name = "cache-copy";
}
