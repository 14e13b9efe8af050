#include "harness/option_groups/groups.hpp"

namespace evaclab {

std::vector<OptionGroup> policy_option_groups() { return {}; }

Policies policies_for(const Config& /*config*/) { return {}; }

}  // namespace evaclab
