#pragma once

#include <span>
#include <vector>

#include "harness/config/choices.hpp"
#include "mutators/workload.hpp"
#include "policies/registry.hpp"

namespace evaclab {

/// The workloads and policies that can be chosen: the built-in ones, then those of plugins.
struct Extensions {
  std::span<const WorkloadType> workloads_of_plugins() const {
    return std::span(workloads).subspan(built_in_workloads().size());
  }

  std::vector<WorkloadType> workloads = built_in_workloads();
  PolicyRegistry policies = built_in_policies();
};

/// Loads the plugins that `choices` name, the first time that they are. Throws `UsageError`.
const Extensions& extensions_for(const Choices& choices);

}  // namespace evaclab
