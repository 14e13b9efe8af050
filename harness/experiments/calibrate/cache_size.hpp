#pragma once

#include "heap/base/units.hpp"

namespace evaclab {

/// The most memory in which random loads are still fast. On a shared host that is much less than
/// the cache that the processor reports.
Bytes measure_cache_size();

}  // namespace evaclab
