#pragma once

#include <vector>

#include "harness/support/java_arguments.hpp"
#include "heap/base/units.hpp"

namespace evaclab::jvm {

inline constexpr std::string_view kRegionFlags = "Shenandoah*RegionSize ShenandoahTargetNumRegions";

/// Shenandoah's rule, for flags whose values are well formed. Throws `UsageError` where the JVM
/// would not start.
Bytes region_size_for(Bytes heap, const std::vector<JvmFlag>& flags);

/// A region is at least a huge page, if the heap holds enough of those.
Bytes with_huge_pages(Bytes region, Bytes heap);

}  // namespace evaclab::jvm
