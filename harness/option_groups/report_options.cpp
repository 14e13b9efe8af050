#include "harness/option_groups/groups.hpp"

namespace evaclab {

std::vector<OptionGroup> report_option_groups() { return {}; }

}  // namespace evaclab
