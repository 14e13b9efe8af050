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

// The rest are shell patterns, with spaces between them.

inline constexpr std::string_view kOtherCollectors =
    "UseG1GC UseZGC UseParallelGC UseParallelOldGC UseSerialGC UseConcMarkSweepGC UseParNewGC "
    "AggressiveHeap -Xgcpolicy:* -Xincgc -Xconcgc";

/// Shenandoah's flags that change nothing here, whatever their value.
inline constexpr std::string_view kBystanders =
    "UseShenandoahGC ShenandoahUncommit ShenandoahUncommitDelay ShenandoahVerifyLevel "
    "ShenandoahImplicitGCInvokesConcurrent ShenandoahRegionSampling ShenandoahRegionSamplingRate "
    "ShenandoahAlwaysClearSoftRefs ShenandoahUnloadClassesFrequency ShenandoahNMethodBarrier "
    "ShenandoahLoopOptsAfterExpansion";

/// Shenandoah's other flags in JDK 17 to 25, without the prefix. They would change a run.
inline constexpr std::string_view kUnmodelled =
    "AdaptiveDecayFactor AdaptiveInitialConfidence AdaptiveInitialSpikeThreshold "
    "AdaptiveSampleFrequencyHz AdaptiveSampleSizeSeconds AllocationThreshold CASBarrier "
    "CardBarrier CloneBarrier CoalesceChance ControlIntervalAdjustPeriod ControlIntervalMax "
    "ControlIntervalMin CriticalFreeThreshold DoNotIgnoreGrowthAfterYoungCycles ElasticTLAB "
    "ExpediteMixedThreshold ExpeditePromotionsThreshold GuaranteedOldGCInterval HumongousMoves "
    "HumongousThreshold IUBarrier IgnoreOldGrowthBelowPercentage LoadRefBarrier MarkLoopStride "
    "MarkScanPrefetch MaxRegionSize MaxSATBBufferFlushes MinOldGenGrowthPercent MinRegionSize "
    "MinimumOldTimeMs NoProgressThreshold OldEvacRatioPercent PacingCycleSlack PacingIdleSlack "
    "PacingSurcharge ParallelRegionStride SATBBarrier SATBBufferSize SelfFixing "
    "StackWatermarkBarrier SuspendibleWorkers TargetNumRegions";

/// Of the flags that are passed over, those that somebody may expect to matter.
inline constexpr std::string_view kNamedFirst =
    "*HeapSize *RAM* *New* *Tenur* *TLAB* Shenandoah* UseCompressedOops UseCompactObjectHeaders "
    "ObjectAlignmentInBytes MaxGCPauseMillis SurvivorRatio";

}  // namespace evaclab::jvm
