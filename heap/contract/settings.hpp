#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "heap/base/enums.hpp"
#include "heap/base/object_layout.hpp"
#include "heap/base/probe_points.hpp"
#include "heap/base/units.hpp"

namespace evaclab {

/// Without generations, every region counts as young.
enum class Mode { Generational, Single, None };
constexpr auto names_of(Mode /*tag*/) { return enum_names("generational", "single", "none"); }

enum class CensusPoint { Mark, Evacuation };
constexpr auto names_of(CensusPoint /*tag*/) { return enum_names("mark", "evacuation"); }

/// Streams reuse only empty regions. Partitions are the JDK's, and reuse the tails of others too.
enum class FreeSetKind { Streams, Partitions };
constexpr auto names_of(FreeSetKind /*tag*/) { return enum_names("streams", "partitions"); }

/// What 32-bit references reach. Null takes the first region of that range.
inline constexpr Bytes kLargestHeap = 32_GiB;
inline constexpr Bytes kSmallestRegion = 4_KiB;
inline constexpr Bytes kLargestRegion = 32_MiB;
inline constexpr RegionCount kFewestRegions{10};
inline constexpr RegionCount kMostRegions{1U << 17U};
inline constexpr Words kSmallestLab{258};

/// About 2048 regions, as in Shenandoah; smaller than its minimum only where too few would fit.
constexpr RegionSize default_region_size(Bytes heap) {
  const Bytes smallest = std::clamp(heap / 64, kSmallestRegion, 256_KiB);
  return RegionSize(
      Bytes(std::bit_floor(std::clamp(heap / 2048, smallest, kLargestRegion).count())));
}

constexpr Words usual_largest_lab(RegionSize region) {
  return to_words(std::min(region.bytes(), std::max(region.bytes() / 32, 256_KiB)));
}

/// The mechanism's settings. Every decision belongs to a policy instead.
struct HeapSettings {
  /// Rounded down to whole regions.
  Bytes size = 256_MiB;
  RegionSize region_size;
  Mode mode = Mode::Generational;
  /// Workers beside running mutators, and in pauses.
  unsigned gc_threads = 1;
  unsigned parallel_gc_threads = 1;
  CensusPoint census = CensusPoint::Mark;
  FreeSetKind free_set = FreeSetKind::Streams;
  /// The bounds of a thread's buffer for copies. The upper one holds for TLABs too.
  Words smallest_lab = kSmallestLab;
  Words largest_lab = usual_largest_lab(region_size);
  bool verify = false;
  FaultRates faults;
  std::uint64_t seed = 0;
  ObjectLayout layout;
};

}  // namespace evaclab
