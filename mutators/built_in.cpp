#include "mutators/built_in.hpp"

namespace evaclab {

std::vector<WorkloadType> built_in_workloads() {
  return {extremem_workload(), warehouse_workload(), churn_workload(),  cache_workload(),
          trees_workload(),    shadow_workload(),    stress_workload(), field_workload()};
}

}  // namespace evaclab
