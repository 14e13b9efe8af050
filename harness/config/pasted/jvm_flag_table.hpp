#pragma once

#include <array>
#include <string_view>

// The JVM's flags by name. A switch, -XX:+Name or -XX:-Name, has the value "on" or "off".

namespace evaclab::jvm {

struct Counterpart {
  std::string_view flag;
  std::string_view option;
  /// The JVM's unit, where the option wants one spelled out.
  std::string_view unit;
};

inline constexpr auto kCounterparts = std::to_array<Counterpart>({
    {"MaxHeapSize", "heap"},
    {"ConcGCThreads", "gc-threads"},
    {"ParallelGCThreads", "parallel-gc-threads"},
    {"MaxTenuringThreshold", "max-tenuring-age"},
    {"ShenandoahRegionSize", "region-size"},
    {"ShenandoahMinYoungPercentage", "young"},
    {"ShenandoahGCHeuristics", "heuristic"},
    {"ShenandoahMinFreeThreshold", "min-free-threshold"},
    {"ShenandoahGuaranteedGCInterval", "guaranteed-interval", "ms"},
    {"ShenandoahGuaranteedYoungGCInterval", "guaranteed-interval", "ms"},
    {"ShenandoahDegeneratedGC", "degenerated-gc"},
    {"ShenandoahFullGCThreshold", "full-gc-threshold"},
    {"ShenandoahGarbageThreshold", "garbage-threshold"},
    {"ShenandoahOldGarbageThreshold", "old-garbage-threshold"},
    {"ShenandoahImmediateThreshold", "immediate-threshold"},
    {"ShenandoahEvacWaste", "evac-waste"},
    {"ShenandoahGenerationalEvacWaste", "evac-waste"},
    {"ShenandoahOldEvacWaste", "old-evac-waste"},
    {"ShenandoahPromoEvacWaste", "promo-evac-waste"},
    {"ShenandoahEvacReserve", "evac-reserve"},
    {"ShenandoahOldEvacReserve", "old-evac-reserve"},
    {"ShenandoahMaxEvacLABRatio", "max-evac-lab-ratio"},
    {"ShenandoahGenerationalMinTenuringAge", "min-tenuring-age"},
    {"ShenandoahGenerationalMaxTenuringAge", "max-tenuring-age"},
    {"ShenandoahGenerationalCensusIgnoreOlderCohorts", "census-ignore-older"},
    {"ShenandoahGenerationalTenuringMortalityRateThreshold", "tenuring-mortality"},
    {"ShenandoahVerify", "verify"},
});

/// One value of a flag, and the long options that it stands for; none if that is how things are.
struct Translation {
  std::string_view flag;
  std::string_view value;
  std::string_view options;
};

inline constexpr auto kTranslations = std::to_array<Translation>({
    {"UseEpsilonGC", "on", "mode=none"},
    {"UseEpsilonGC", "off"},
    {"AlwaysTenure", "on", "min-tenuring-age=1 max-tenuring-age=1"},
    {"AlwaysTenure", "off"},
    {"NeverTenure", "on", "min-tenuring-age=16 max-tenuring-age=16"},
    {"NeverTenure", "off"},
    {"ShenandoahGCMode", "generational", "mode=generational"},
    {"ShenandoahGCMode", "satb", "mode=single"},
    {"ShenandoahGCMode", "passive", "mode=single heuristic=passive"},
    {"ShenandoahPacing", "on", "pacing=sleep"},
    {"ShenandoahPacing", "off", "pacing=none"},
    {"ShenandoahEvacReserveOverflow", "on", "evac-budget=overflow"},
    {"ShenandoahEvacReserveOverflow", "off", "evac-budget=enforced"},
    {"ShenandoahGenerationalCensusAtEvac", "on", "census=evacuation"},
    {"ShenandoahGenerationalCensusAtEvac", "off", "census=mark"},
    {"ShenandoahOOMDuringEvacALot", "on",
     "fault=young-copy=0.5 fault=promotion=0.5 fault=old-copy=0.5"},
    {"ShenandoahOOMDuringEvacALot", "off"},
    {"ShenandoahAllocFailureALot", "on",
     "fault=alloc-roots=0.049 fault=alloc-mark=0.049 fault=alloc-evacuation=0.049 "
     "fault=alloc-update-refs=0.049"},
    {"ShenandoahAllocFailureALot", "off"},
    {"UseTLAB", "on"},
    {"UseG1GC", "off"},
    {"ShenandoahGenerationalAdaptiveTenuring", "on"},
    {"ShenandoahGenerationalTenuringCohortPopulationThreshold", "4096"},
    {"ShenandoahGenerationalHumongousReserve", "0"},
    {"ShenandoahAgingCyclePeriod", "1"},
    {"ShenandoahAllocSpikeFactor", "5"},
    {"ShenandoahAllowOldMarkingPreemption", "on"},
    {"ShenandoahIgnoreGarbageThreshold", "5"},
    {"ShenandoahInitFreeThreshold", "70"},
    {"ShenandoahLearningSteps", "5"},
    {"ShenandoahMaxYoungPercentage", "100"},
    {"ShenandoahOldCompactionReserve", "8"},
    {"ShenandoahPacingMaxDelay", "10"},
});

/// Flags that change nothing here, whatever their value. Names are shell patterns.
struct Bystanders {
  std::string_view flags;
  std::string_view reason;
};

inline constexpr auto kBystanders = std::to_array<Bystanders>({
    {"UseShenandoahGC", "it is the only collector, and generational unless told otherwise"},
    {"Unlock* IgnoreUnrecognizedVMOptions", "no option is locked or ignored"},
    {"InitialHeapSize MinHeapSize AlwaysPreTouch UseTransparentHugePages UseLargePages "
     "ShenandoahUncommit*",
     "the whole heap is always committed and pre-touched, in huge pages where there are any"},
    {"DisableExplicitGC ExplicitGCInvokesConcurrent ShenandoahImplicitGCInvokesConcurrent",
     "no workload asks for a collection"},
    {"UseCompressedOops UseCompressedClassPointers UseCompactObjectHeaders",
     "references always have 32 bits, and headers 8 bytes"},
    {"InitialTenuringThreshold", "it counts only with -XX:-ShenandoahGenerationalAdaptiveTenuring"},
    {"ShenandoahVerifyLevel", "--verify always checks everything"},
    {"Print* -Xlog*", "the log is written by --gc-log FILE"},
    {"ShenandoahRegionSampling*", "regions are sampled by --region-log FILE"},
    {"HeapDump* ExitOnOutOfMemoryError CrashOnOutOfMemoryError",
     "running out of memory always ends the run with its result"},
    {"Tiered* DoEscapeAnalysis *CodeCacheSize *MetaspaceSize UsePerfData PerfDisableSharedMem "
     "UseBiasedLocking NativeMemoryTracking ThreadStackSize -Xshare* -Xbatch",
     "there is no Java runtime"},
});

}  // namespace evaclab::jvm
