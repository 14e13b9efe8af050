#pragma once

#include "heap/contract/policies.hpp"

namespace evaclab {

/// Lets policies that were made for a full-size heap steer `heap`, which is a `scale`th of it.
/// They see only full sizes, so their constants and their reasons hold as they are.
Policies scaled(Policies policies, const HeapSettings& heap, unsigned scale);

}  // namespace evaclab
