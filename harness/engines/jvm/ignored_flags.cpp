#include "harness/engines/jvm/ignored_flags.hpp"

#include <fmt/core.h>

#include <array>

#include "harness/config/jvm/flag_meanings.hpp"

namespace evaclab::java {
namespace {

/// Both are lists of shell patterns. The first row that names a flag decides.
struct Readers {
  std::string_view flags;
  std::string_view collectors;
};

constexpr auto kReaders = std::to_array<Readers>({
    {"Shenandoah*", "Shenandoah"},
    {"G1* InitiatingHeapOccupancyPercent GCPauseIntervalMillis", "G1"},
    {"Z[A-Z]*", "Z"},
    {"Epsilon*", "Epsilon"},
    {"UseAdaptiveSizePolicy GCTimeLimit GCHeapFreeLimit", "Parallel G1"},
    {"MaxGCPauseMillis GCTimeRatio", "G1 Parallel"},
    {"SurvivorRatio TargetSurvivorRatio AlwaysTenure NeverTenure", "G1 Parallel Serial"},
    {"MaxTenuringThreshold", "G1 Parallel Serial Z"},
    {"InitialTenuringThreshold", "Parallel Shenandoah"},
    {"NewSize MaxNewSize NewRatio", "G1 Parallel Serial Shenandoah"},
    {"ConcGCThreads", "G1 Shenandoah Z"},
    {"ParallelGCThreads", "G1 Parallel Shenandoah Z"},
    {"SoftMaxHeapSize", "Shenandoah Z"},
    {"ExplicitGCInvokesConcurrent", "G1 Shenandoah"},
    {"PretenureSizeThreshold", "Serial"},
});

}  // namespace

std::string why_ignored(const std::string& flag, const JvmFacts& facts) {
  const std::string collector = facts.collector();
  for (const Readers& readers : kReaders) {
    if (!matches_any(flag, readers.flags)) continue;
    if (matches_any(collector, readers.collectors)) break;
    const bool has_one_reader = readers.collectors.find(' ') == std::string_view::npos;
    return fmt::format("the JVM's collector is {}, which ignores {}{}", collector, flag,
                       has_one_reader ? fmt::format("; add -XX:+Use{}GC", readers.collectors) : "");
  }
  if (collector != "Shenandoah") return "";
  return jvm::why_shenandoah_ignores(flag,
                                     [&](const char* other) { return facts.value_of(other); });
}

}  // namespace evaclab::java
