#include "mutators/built_in.hpp"

namespace evaclab {

std::vector<WorkloadType> built_in_workloads() { return {cache_workload(), trees_workload()}; }

}  // namespace evaclab
