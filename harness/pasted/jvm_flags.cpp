#include "harness/pasted/pasted.hpp"

namespace evaclab {

void adopt_jvm_flags(const std::vector<std::string>& /*flags*/, Invocation& /*invocation*/) {}

}  // namespace evaclab
