#pragma once

#include "mutators/workload.hpp"

namespace evaclab {

WorkloadType cache_workload();
WorkloadType trees_workload();

}  // namespace evaclab
