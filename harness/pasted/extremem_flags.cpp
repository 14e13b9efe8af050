#include "harness/pasted/pasted.hpp"

namespace evaclab {

void adopt_extremem_flags(const std::vector<std::string>& /*flags*/, Invocation& /*invocation*/) {}

}  // namespace evaclab
