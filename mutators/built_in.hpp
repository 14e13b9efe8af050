#pragma once

#include "mutators/workload.hpp"

namespace evaclab {

WorkloadType extremem_workload();
WorkloadType warehouse_workload();
WorkloadType churn_workload();
WorkloadType cache_workload();
WorkloadType trees_workload();
WorkloadType shadow_workload();
WorkloadType stress_workload();
WorkloadType field_workload();

}  // namespace evaclab
