#pragma once

#include <string>
#include <vector>

#include "harness/config/invocation.hpp"

// Flags pasted from other programs become ordinary choices. Each function gets its flags whole, in
// order, and is called only if there are any, after the long options have been taken in. A flag
// that changes nothing is accepted with `warn`; one without a counterpart is a `UsageError`.

namespace evaclab {

/// Every word that starts with -X.
void adopt_jvm_flags(const std::vector<std::string>& flags, Invocation& invocation);

/// Every word that starts with -d.
void adopt_extremem_flags(const std::vector<std::string>& flags, Invocation& invocation);

}  // namespace evaclab
