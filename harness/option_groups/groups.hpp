#pragma once

#include <string>
#include <vector>

#include "harness/options/option.hpp"
#include "heap/contract/policies.hpp"
#include "heap/contract/settings.hpp"
#include "policies/settings.hpp"

namespace evaclab {

// The parts of the option table. Groups with the same title are shown as one.
std::vector<OptionGroup> load_option_groups();
std::vector<OptionGroup> heap_option_groups();
std::vector<OptionGroup> policy_option_groups();
std::vector<OptionGroup> checking_option_groups();
std::vector<OptionGroup> experiment_option_groups();
std::vector<OptionGroup> report_option_groups();

std::string idle_without_collector(const Config& config);
FaultRates fault_rates(const Config& config);
HeapSettings heap_settings(const Config& config);
PolicySettings policy_settings(const Config& config);
Policies policies_for(const Config& config);

}  // namespace evaclab
