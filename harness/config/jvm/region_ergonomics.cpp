#include "harness/config/jvm/region_ergonomics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "harness/config/jvm/flag_meanings.hpp"
#include "harness/config/jvm/launcher_line.hpp"
#include "harness/support/errors.hpp"

namespace evaclab::jvm {

Bytes region_size_for(Bytes heap, const std::vector<JvmFlag>& flags) {
  const auto value_of = [&](std::string_view name) {
    const JvmFlag* flag = java::last_flag(flags, name);
    return std::stoull(flag != nullptr ? in_decimal(flag->value)
                                       : std::string(find_flag(name)->usual));
  };
  const auto refuse_unless = [&](bool holds, const char* name, const std::string& complaint) {
    if (holds) return;
    const JvmFlag* flag = java::last_flag(flags, name);
    throw UsageError(fmt::format("{}: {}", flag != nullptr ? flag->typed : name, complaint));
  };
  const Bytes least(value_of("ShenandoahMinRegionSize"));
  const Bytes most(value_of("ShenandoahMaxRegionSize"));
  const Bytes largest = heap / kFewestRegions.count();
  const std::string too_few = fmt::format("a heap of {} would have fewer than {} regions",
                                          spell(heap), kFewestRegions.count());
  Bytes size(value_of("ShenandoahRegionSize"));
  if (size.is_zero()) {
    refuse_unless(least <= largest, "ShenandoahMinRegionSize", too_few + " of " + spell(least));
    refuse_unless(least >= 256_KiB, "ShenandoahMinRegionSize", "the JVM takes at least 256k");
    refuse_unless(most >= least, "ShenandoahMaxRegionSize",
                  "the JVM takes at least " + spell(least));
    size = std::clamp(heap / value_of("ShenandoahTargetNumRegions"), least, most);
    refuse_unless(RegionSize(Bytes(std::bit_floor(size.count()))).ceil(heap) >= kFewestRegions,
                  "ShenandoahTargetNumRegions", too_few);
  } else {
    refuse_unless(size <= largest, "ShenandoahRegionSize", too_few);
    refuse_unless(size >= least && size <= most, "ShenandoahRegionSize",
                  fmt::format("the JVM takes {} to {}", spell(least), spell(most)));
  }
  return Bytes(std::bit_floor(size.count()));
}

Bytes with_huge_pages(Bytes region, Bytes heap) {
  constexpr Bytes kHugePage = 2_MiB;
  return heap >= kHugePage * kFewestRegions.count() ? std::max(region, kHugePage) : region;
}

}  // namespace evaclab::jvm
