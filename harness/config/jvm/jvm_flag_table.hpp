#pragma once

#include <array>
#include <limits>
#include <string_view>

#include "policies/settings.hpp"

// The JVM's flags by name. A switch, -XX:+Name or -XX:-Name, has the value "on" or "off".

namespace evaclab::jvm {

/// All from `Count` on are whole numbers.
enum class FlagType { Switch, Word, Number, Count, Size, HeapWords, Millis, Seconds, Hertz };

/// What a JVM must be told to unlock before it takes the flag.
enum class Unlock { None, Experimental, Diagnostic };

/// Where something holds. `own` is for our own presets, which follow the five PRs.
struct Builds {
  constexpr bool include(Preset preset) const {
    return preset == Preset::Jdk25 ? jdk25 : preset == Preset::Jdk27 ? jdk27 : own;
  }

  bool own = true;
  bool jdk25 = true;
  bool jdk27 = true;
};

inline constexpr double kNoBound = std::numeric_limits<double>::infinity();

struct Flag {
  struct Range {
    double least = 0;
    double most = kNoBound;
  };

  std::string_view name;
  FlagType type = FlagType::Switch;
  /// Its default in the first of our JDKs that has it; empty if a rule decides.
  std::string_view usual;
  /// The option or policy parameter that takes its value, if one does.
  std::string_view setting;
  Range range;
  Builds builds;
  Unlock unlock = Unlock::Experimental;
};

/// One value of a flag, and the long options that it stands for; none if that is how things are.
struct Translation {
  std::string_view flag;
  std::string_view value;
  std::string_view options;
  Builds builds;
};

namespace table {

using enum FlagType;
using enum Unlock;

inline constexpr Builds kAll;
inline constexpr Builds kEarlier{.jdk25 = false, .jdk27 = false};
inline constexpr Builds kUpTo25{.jdk27 = false};
inline constexpr Builds kOnly25{.own = false, .jdk27 = false};
inline constexpr Builds kOnly27{.own = false, .jdk25 = false};
inline constexpr Flag::Range kPercent{0, 100};
inline constexpr Flag::Range kWaste{1, 100};

inline constexpr auto kFlags = std::to_array<Flag>({
    // The JVM's general flags.
    {"UseShenandoahGC", Switch, "", "", {}, kAll, None},
    {"UseEpsilonGC", Switch},
    {"IgnoreUnrecognizedVMOptions", Switch, "", "", {}, kAll, None},
    {"MaxHeapSize", Size, "", "heap", {1, kNoBound}, kAll, None},
    {"InitialHeapSize", Size, "", "", {}, kAll, None},
    {"MinHeapSize", Size, "", "", {}, kAll, None},
    {"MaxRAM", Size, "", "", {}, kAll, None},
    {"NewSize", Size, "", "", {}, kAll, None},
    {"MaxNewSize", Size, "", "", {1, kNoBound}, kAll, None},
    {"MaxRAMPercentage", Number, "", "", kPercent, kAll, None},
    {"MinRAMPercentage", Number, "", "", kPercent, kAll, None},
    {"NewRatio", Count, "", "", {}, kAll, None},
    {"ActiveProcessorCount", Word, "", "", {}, kAll, None},
    {"ConcGCThreads", Count, "", "gc-threads", {1, 0x7fffffff}, kAll, None},
    {"ParallelGCThreads", Count, "", "parallel-gc-threads", {1, 0x7fffffff}, kAll, None},
    {"UseCompactObjectHeaders", Switch, "", "", {}, kAll, None},
    {"UseCompressedOops", Switch, "on", "compressed-refs", {}, kAll, None},
    {"UseTransparentHugePages", Switch, "", "", {}, kAll, None},
    {"GCCardSizeInBytes", Count, "512", "", {128, 1024}, kAll, None},
    {"InitialTenuringThreshold", Count, "7", "", {0, 16}, kAll, None},
    {"MaxTenuringThreshold", Count, "15", "max-tenuring-age", {0, 16}, kAll, None},
    {"AlwaysTenure", Switch, "off", "", {}, kAll, None},
    {"NeverTenure", Switch, "off", "", {}, kAll, None},
    {"SurvivorRatio", Count, "8", "", {1, kNoBound}, kAll, None},
    {"MaxGCPauseMillis", Count, "", "", {1, kNoBound}, kAll, None},
    // The heap.
    {"ShenandoahGCMode", Word, "satb", "", {}, kAll, None},
    {"ShenandoahGCHeuristics", Word, "adaptive", "heuristic", {}, kAll, None},
    {"ShenandoahRegionSize", Size, "0", "region-size"},
    {"ShenandoahTargetNumRegions", Count, "2048", "", {1, kNoBound}},
    {"ShenandoahMinRegionSize", Size, "262144", "", {}, kUpTo25},
    {"ShenandoahMaxRegionSize", Size, "33554432", "", {}, kUpTo25},
    {"ShenandoahMinYoungPercentage", Count, "20", "young", kPercent, kUpTo25},
    {"ShenandoahMaxYoungPercentage", Count, "100", "max-young", kPercent, kUpTo25},
    // Budgets and the collection set.
    {"ShenandoahEvacReserve", Count, "5", "evac-reserve", {1, 100}},
    {"ShenandoahOldEvacRatioPercent", Count, "75", "old-evac-share", kPercent, kUpTo25},
    {"ShenandoahOldEvacPercent", Count, "75", "old-evac-share", kPercent, kOnly27},
    {"ShenandoahEvacWaste", Number, "1.2", "evac-waste", kWaste},
    {"ShenandoahOldEvacWaste", Number, "1.4", "old-evac-waste", kWaste},
    {"ShenandoahPromoEvacWaste", Number, "1.2", "promo-evac-waste", kWaste},
    {"ShenandoahEvacReserveOverflow", Switch, "on"},
    {"ShenandoahGarbageThreshold", Count, "25", "garbage-threshold", kPercent},
    {"ShenandoahIgnoreGarbageThreshold", Count, "5", "ignored-garbage", kPercent},
    {"ShenandoahImmediateThreshold", Count, "70", "immediate-threshold", kPercent},
    {"ShenandoahOldGarbageThreshold", Count, "15", "old-garbage-threshold", kPercent},
    {"ShenandoahGenerationalMinPIPUsage", Count, "30", "least-promoted-in-place", kPercent,
     kOnly27},
    // Triggers.
    {"ShenandoahMinFreeThreshold", Count, "10", "min-free-threshold", kPercent},
    {"ShenandoahInitFreeThreshold", Count, "70", "learning-free", kPercent},
    {"ShenandoahLearningSteps", Count, "5", "learning-cycles", kPercent},
    {"ShenandoahAllocSpikeFactor", Count, "5", "spike-allowance", kPercent},
    {"ShenandoahAllocationThreshold", Count, "0", "allocation-volume", kPercent},
    {"ShenandoahExpeditePromotionsThreshold", Count, "5", "promotion-backlog", kPercent},
    {"ShenandoahExpediteMixedThreshold", Count, "10", "mixed-backlog"},
    {"ShenandoahAdaptiveInitialConfidence", Number, "1.8", "confidence", {-kNoBound, kNoBound}},
    {"ShenandoahAdaptiveInitialSpikeThreshold",
     Number,
     "1.8",
     "spike-threshold",
     {-kNoBound, kNoBound},
     kUpTo25},
    {"ShenandoahAdaptiveSampleFrequencyHz", Hertz, "10", "sampling-period", {}, kUpTo25},
    {"ShenandoahAdaptiveSampleSizeSeconds", Seconds, "10", "sampling-window", {}, kUpTo25},
    {"ShenandoahAdaptiveDecayFactor", Number, "0.5", "rate-weight", {0, 1}, kUpTo25},
    {"ShenandoahAllocRateSampleWindow", Count, "100", "rate-window", {1, kNoBound}, kOnly27},
    {"ShenandoahRecentAllocRateSampleWindow",
     Count,
     "20",
     "recent-rate-window",
     {1, kNoBound},
     kOnly27},
    {"ShenandoahMomentaryAllocRateSampleWindow",
     Count,
     "6",
     "momentary-rate-window",
     {1, kNoBound},
     kOnly27},
    {"ShenandoahGuaranteedGCInterval", Millis, "300000", "guaranteed-interval"},
    {"ShenandoahGuaranteedYoungGCInterval", Millis, "300000", "guaranteed-interval"},
    {"ShenandoahGuaranteedOldGCInterval", Millis, "600000", "guaranteed-old-interval"},
    {"ShenandoahControlIntervalMin", Millis, "1", "shortest-poll", {1, 999}},
    {"ShenandoahControlIntervalMax", Millis, "10", "longest-poll", {1, 999}},
    {"ShenandoahControlIntervalAdjustPeriod", Millis, "1000", "poll-back-off"},
    {"ShenandoahMinOldGenGrowthPercent", Number, "12.5", "least-old-growth", kPercent},
    {"ShenandoahMinOldGenGrowthRemainingHeapPercent", Number, "35", "old-growth-into-free",
     kPercent, kOnly27},
    {"ShenandoahIgnoreOldGrowthBelowPercentage", Count, "10", "small-old", kPercent},
    {"ShenandoahDoNotIgnoreGrowthAfterYoungCycles", Count, "50", "small-old-cycles"},
    {"ShenandoahGenerationalHumongousReserve", Count, "0", "humongous-reserve", kPercent},
    {"ShenandoahMinimumOldTimeMs", Millis, "100", "least-old-turn"},
    {"ShenandoahAllowOldMarkingPreemption", Switch, "on", "old-marking", {}, kAll, Diagnostic},
    // Tenuring.
    {"ShenandoahGenerationalAdaptiveTenuring", Switch, "on"},
    {"ShenandoahGenerationalMinTenuringAge", Count, "1", "min-tenuring-age", {1, 16}},
    {"ShenandoahGenerationalMaxTenuringAge", Count, "15", "max-tenuring-age", {1, 16}},
    {"ShenandoahGenerationalTenuringMortalityRateThreshold",
     Number,
     "0.1",
     "tenuring-mortality",
     {0.001, 0.999}},
    {"ShenandoahGenerationalTenuringCohortPopulationThreshold", HeapWords, "4096",
     "negligible-cohort"},
    {"ShenandoahGenerationalCensusIgnoreOlderCohorts", Switch, "on", "census-ignore-older"},
    {"ShenandoahGenerationalCensusAtEvac", Switch, "off", "", {}, kUpTo25},
    {"ShenandoahAgingCyclePeriod", Count, "1", "ageing-period"},
    // Pacing and failures.
    {"ShenandoahPacing", Switch, "on", "", {}, kUpTo25},
    {"ShenandoahPacingMaxDelay", Millis, "10", "longest-pacing-delay", {}, kUpTo25},
    {"ShenandoahPacingIdleSlack", Count, "2", "pacing-idle-slack", kPercent, kUpTo25},
    {"ShenandoahPacingCycleSlack", Count, "10", "pacing-slack", kPercent, kUpTo25},
    {"ShenandoahPacingSurcharge", Number, "1.1", "pacing-surcharge", {1, 100}, kUpTo25},
    {"ShenandoahDegeneratedGC", Switch, "on", "degenerated-gc", {}, kAll, Diagnostic},
    {"ShenandoahFullGCThreshold", Count, "3", "full-gc-threshold"},
    {"ShenandoahCriticalFreeThreshold", Count, "1", "critical-free", kPercent},
    {"ShenandoahNoProgressThreshold", Count, "5", "futile-compactions"},
    {"ShenandoahHumongousMoves", Switch, "on", "humongous-moves", {}, kAll, Diagnostic},
    {"ShenandoahVerify", Switch, "off", "verify", {}, kAll, Diagnostic},
    {"ShenandoahAllocFailureALot", Switch, "off", "", {}, kAll, Diagnostic},
    {"ShenandoahOOMDuringEvacALot", Switch, "off", "", {}, kAll, Diagnostic},
    // About what evaclab does not have, or without effect.
    {"ShenandoahImplicitGCInvokesConcurrent", Switch, "on"},
    {"ShenandoahAlwaysClearSoftRefs", Switch, "off"},
    {"ShenandoahUncommit", Switch, "on"},
    {"ShenandoahUncommitDelay", Millis, "300000"},
    {"ShenandoahRegionSampling", Switch, "off"},
    {"ShenandoahRegionSamplingRate", Count, "40", "", {0, 0x7fffffff}},
    {"ShenandoahVerifyLevel", Count, "4", "", {0, 0x7fffffff}, kAll, Diagnostic},
    {"ShenandoahOldCompactionReserve", Count, "8", "", {0, 128}},
    {"ShenandoahCoalesceChance", Count, "0", "", kPercent, kAll, Diagnostic},
    {"ShenandoahMarkLoopStride", Count, "1000"},
    {"ShenandoahMarkScanPrefetch", Count, "32", "", {0, 256}},
    {"ShenandoahMaxSATBBufferFlushes", Count, "5"},
    {"ShenandoahParallelRegionStride", Count, "0"},
    {"ShenandoahSATBBufferSize", Count, "1024", "", {1, kNoBound}},
    {"ShenandoahCardBarrier", Switch, "off", "", {}, kAll, Diagnostic},
    {"ShenandoahCASBarrier", Switch, "on", "", {}, kAll, Diagnostic},
    {"ShenandoahCloneBarrier", Switch, "on", "", {}, kAll, Diagnostic},
    {"ShenandoahLoadRefBarrier", Switch, "on", "", {}, kAll, Diagnostic},
    {"ShenandoahSATBBarrier", Switch, "on", "", {}, kAll, Diagnostic},
    {"ShenandoahStackWatermarkBarrier", Switch, "on", "", {}, kAll, Diagnostic},
    // Gone before JDK 25.
    {"ShenandoahGenerationalEvacWaste", Number, "2.0", "evac-waste", kWaste, kEarlier},
    {"ShenandoahMaxEvacLABRatio", Count, "16", "max-evac-lab-ratio", {0, 1024}, kEarlier},
    {"ShenandoahOldEvacReserve", Count, "", "old-evac-reserve", kPercent, kEarlier},
    {"ShenandoahBorrowPercent", Count, "", "", {}, kEarlier},
    {"ShenandoahTenuredRegionUsageBias", Count, "", "", {}, kEarlier},
    {"ShenandoahHumongousThreshold", Count, "", "", {}, kEarlier},
    {"ShenandoahUnloadClassesFrequency", Count, "", "", {}, kEarlier},
    {"ShenandoahElasticTLAB", Switch, "", "", {}, kEarlier},
    {"ShenandoahIUBarrier", Switch, "", "", {}, kEarlier},
    {"ShenandoahSelfFixing", Switch, "", "", {}, kEarlier},
    {"ShenandoahSuspendibleWorkers", Switch, "", "", {}, kEarlier},
    {"ShenandoahNMethodBarrier", Switch, "", "", {}, kEarlier},
    {"ShenandoahLoopOptsAfterExpansion", Switch, "", "", {}, kEarlier},
});

inline constexpr auto kTranslations = std::to_array<Translation>({
    {"UseEpsilonGC", "on", "mode=none"},
    {"UseEpsilonGC", "off"},
    {"UseCompactObjectHeaders", "on", "layout=compact"},
    {"UseCompactObjectHeaders", "off", "layout=standard"},
    {"AlwaysTenure", "on", "min-tenuring-age=1 max-tenuring-age=1"},
    {"AlwaysTenure", "off"},
    {"NeverTenure", "on", "min-tenuring-age=16 max-tenuring-age=16"},
    {"NeverTenure", "off"},
    {"ShenandoahGCMode", "generational", "mode=generational"},
    {"ShenandoahGCMode", "satb", "mode=single"},
    {"ShenandoahGCMode", "passive", "mode=single heuristic=passive"},
    {"ShenandoahPacing", "on", "pacing=sleep", kEarlier},
    {"ShenandoahPacing", "on", "pacing=jdk25", kOnly25},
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
});

}  // namespace table

using table::kFlags;
using table::kTranslations;

// The rest are shell patterns, with spaces between them.

inline constexpr std::string_view kOtherCollectors =
    "UseG1GC UseZGC UseParallelGC UseParallelOldGC UseSerialGC UseConcMarkSweepGC UseParNewGC "
    "AggressiveHeap -Xgcpolicy:* -Xincgc -Xconcgc";

/// Only the builds of the five PRs had these.
inline constexpr std::string_view kFivePrsFlags =
    "*GenerationalEvacWaste *MaxEvacLABRatio *OldEvacReserve *BorrowPercent "
    "*TenuredRegionUsageBias";

/// Shenandoah's flags that change nothing under our own presets, whatever their value.
inline constexpr std::string_view kBystanders =
    "UseShenandoahGC ShenandoahUncommit ShenandoahUncommitDelay ShenandoahVerifyLevel "
    "ShenandoahImplicitGCInvokesConcurrent ShenandoahRegionSampling ShenandoahRegionSamplingRate "
    "ShenandoahAlwaysClearSoftRefs ShenandoahUnloadClassesFrequency ShenandoahNMethodBarrier "
    "ShenandoahLoopOptsAfterExpansion";

/// Of the flags that are passed over, those that somebody may expect to matter.
inline constexpr std::string_view kNamedFirst =
    "*HeapSize *RAM* *New* *Tenur* *TLAB* Shenandoah* GCCardSizeInBytes UseCompressedClassPointers "
    "UseLargePages ObjectAlignmentInBytes MaxGCPauseMillis SurvivorRatio";

}  // namespace evaclab::jvm
