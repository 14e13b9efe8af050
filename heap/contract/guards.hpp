#pragma once

#include "heap/contract/policies.hpp"
#include "heap/contract/settings.hpp"

namespace evaclab {

/// The same policies, with every answer checked against the contract. If one breaks it or throws,
/// the sink hears of it, if there is one, and then `PolicyFault` is thrown.
Policies guard(Policies policies, const HeapSettings& heap, EventSink* sink = nullptr);

}  // namespace evaclab
