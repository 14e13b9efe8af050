#include "harness/engines/gc_log/causes.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "harness/engines/gc_log/phrases.hpp"
#include "harness/support/strings.hpp"
#include "harness/support/values.hpp"

namespace evaclab::jvm_log {
namespace {

/// Shares of the heap.
constexpr double kFullOfLiveData = 0.85;
constexpr double kFullOfOld = 0.75;

struct Remedy {
  std::string words;
  /// The likeliest to help first.
  std::vector<std::string> flags;
};

std::string size_flag(Text name, Bytes size) { return fmt::format("-XX:{}={}", name, spell(size)); }

Remedy for_late_trigger(const JvmSetup& setup, const std::string& larger_heap) {
  Remedy remedy{"allocation outran the cycle, so start it sooner and give it more room",
                {"-XX:ShenandoahAllocSpikeFactor=20", larger_heap}};
  if (setup.concurrent_workers && setup.concurrent_workers < setup.cpus) {
    const unsigned workers = std::min(2 * *setup.concurrent_workers, *setup.cpus);
    remedy.words += " and workers";
    remedy.flags.push_back(fmt::format("-XX:ConcGCThreads={}", workers));
    if (setup.parallel_workers < workers)
      remedy.flags.push_back(fmt::format("-XX:ParallelGCThreads={}", workers));
  }
  return remedy;
}

Remedy for_spent_reserve(const JvmSetup& setup, const CauseTally::Figures& figures) {
  if (setup.collector == JvmCollector::G1) {
    return {"copies found no free region, so keep more in reserve and mark sooner",
            {"-XX:G1ReservePercent=20", "-XX:InitiatingHeapOccupancyPercent=30"}};
  }
  Remedy remedy{"copies outgrew their reserve",
                {"-XX:ShenandoahEvacWaste=1.5", "-XX:ShenandoahEvacReserve=10"}};
  const Bytes size = figures.largest_request.value_or(Bytes());
  if (const auto region = setup.region_size; region && size > *region / 8 && size <= *region) {
    const double waste = *region / (size * (region->count() / size.count()));
    if (waste > 1.2) {
      remedy.words +=
          fmt::format(", as objects of {} take {:.1f} times their size in regions of {}",
                      format_bytes(size), waste, format_bytes(*region));
      remedy.flags = {
          fmt::format("-XX:ShenandoahEvacWaste={:.1f}", std::ceil(waste * 10 + 0.5) / 10)};
    }
  }
  if (figures.most_free > setup.region_size.value_or(32_MiB) * 8) {
    remedy.words +=
        fmt::format(", while mutators had up to {} free", format_bytes(*figures.most_free));
    remedy.flags.emplace_back("-XX:+ShenandoahEvacReserveOverflow");
  }
  return remedy;
}

Remedy for_fragments(const JvmSetup& setup, const CauseTally::Figures& figures,
                     const std::string& larger_heap) {
  Remedy remedy{"no run of free regions was long enough"};
  if (const auto size = figures.largest_request) {
    remedy.words += " for " + format_bytes(*size);
    // Shenandoah wants many more regions than this before it works well.
    const Bytes region(std::bit_ceil(size->count()));
    if (region <= 32_MiB && setup.max_heap >= region * 128) {
      remedy.flags.push_back(size_flag("ShenandoahRegionSize", region));
    }
  }
  if (setup.collector == JvmCollector::G1 && setup.region_size && *setup.region_size < 32_MiB) {
    remedy.flags.push_back(size_flag("G1HeapRegionSize", *setup.region_size * 2));
  }
  remedy.flags.push_back(larger_heap);
  return remedy;
}

Remedy for_full_old(const JvmSetup& setup, const std::string& larger_heap) {
  if (setup.collector == JvmCollector::Shenandoah) {
    return {"old left young too little room, so promote later",
            {"-XX:ShenandoahGenerationalMinTenuringAge=7", larger_heap}};
  }
  if (setup.collector == JvmCollector::G1) {
    return {"old filled up before a marking could free it, so mark sooner",
            {"-XX:InitiatingHeapOccupancyPercent=30", "-XX:-G1UseAdaptiveIHOP", larger_heap}};
  }
  return {"old filled up, which a larger heap makes rarer", {larger_heap}};
}

Remedy remedy_for(CauseKind cause, const JvmSetup& setup, const CauseTally::Figures& figures) {
  const auto heap = setup.max_heap ? setup.max_heap : figures.committed;
  const std::string larger_heap = larger_heap_flag(heap);
  switch (cause) {
    case CauseKind::LateTrigger:
      return for_late_trigger(setup, larger_heap);
    case CauseKind::ReserveSpent:
      return for_spent_reserve(setup, figures);
    case CauseKind::ReserveStranded:
      return {"other threads' LABs held the reserve", {"-XX:ShenandoahEvacWaste=2.0"}};
    case CauseKind::OldFull:
      return for_full_old(setup, larger_heap);
    case CauseKind::NoContiguousSpace:
      return for_fragments(setup, figures, larger_heap);
    case CauseKind::ObjectTooLarge:
      return {"an object was larger than the room for new objects", {larger_heap}};
    case CauseKind::HeapFull:
      return {fmt::format("{} stayed in use, so look for a leak or raise the heap",
                          format_bytes(figures.most_after)),
              {larger_heap_flag(heap, figures.most_after * 2)}};
    case CauseKind::Requested:
      return {"the program or a tool asked for it",
              {setup.collector == JvmCollector::Shenandoah || setup.collector == JvmCollector::G1
                   ? "-XX:+ExplicitGCInvokesConcurrent"
                   : "-XX:+DisableExplicitGC"}};
    case CauseKind::Metaspace:
      return {"class metadata reached its threshold", {"-XX:MetaspaceSize=256m"}};
    case CauseKind::Injected:
      return {"as --fault asked"};
    default:
      return {"the log does not say what failed", {"-Xlog:gc*"}};
  }
}

}  // namespace

std::string flag_line(const std::vector<std::string>& flags) {
  const bool locked =
      std::ranges::any_of(flags, [](const std::string& flag) { return has(flag, "Shenandoah"); });
  return (locked ? "-XX:+UnlockExperimentalVMOptions " : "") + joined(flags, " ");
}

std::string larger_heap_flag(std::optional<Bytes> heap, Bytes least) {
  const Bytes wanted = std::max(heap.value_or(Bytes()).scaled(1.5), least);
  if (wanted.is_zero()) return "-XX:MaxRAMPercentage=75";
  const Bytes step = wanted > 4_GiB ? 1_GiB : 32_MiB;
  return size_flag("MaxHeapSize", step * ((wanted + step - Bytes(1)).count() / step.count()));
}

CauseKind cause_of(const LoggedCycle& cycle, const JvmSetup& setup) {
  using enum CauseKind;
  const LoggedFailure& failure = *cycle.failure;
  if (failure.cause != Unknown) return failure.cause;
  if (cycle.trigger == rule::kExplicit && !cycle.degenerated) return Requested;
  if (cycle.trigger == rule::kMetaspace && !cycle.degenerated) return Metaspace;
  if (failure.request == FailedRequest::YoungCopy) return ReserveSpent;
  if (failure.request == FailedRequest::OldCopy) return OldFull;

  const HeapChange heap = cycle.heap.value_or(HeapChange());
  const Bytes capacity = setup.max_heap.value_or(heap.committed.value_or(Bytes()));
  const auto exceeds = [&](std::optional<Bytes> bytes, double share) {
    return !capacity.is_zero() && bytes > capacity.scaled(share);
  };
  const auto live =
      cycle.kind == CycleKind::Global && cycle.failure->point == DegenerationPoint::OutsideCycle
          ? cycle.retained
          : cycle.live;
  if (exceeds(live, kFullOfLiveData)) return HeapFull;
  if (cycle.trigger == rule::kHumongous) return NoContiguousSpace;
  if (failure.request == FailedRequest::HumongousAllocation) {
    // Without the free set's line, all but the evacuation reserve and the tails is taken as free.
    const Bytes unused = capacity.scaled(0.95).minus_or_zero(heap.before);
    if (failure.free.value_or(unused) >= failure.size) return NoContiguousSpace;
  }
  const bool for_space = failure.request || cycle.trigger == rule::kFailure ||
                         cycle.trigger == rule::kEdenFull || cycle.trigger == "old-full";
  if (!for_space) return Unknown;
  if (setup.collector != JvmCollector::Shenandoah) return OldFull;
  return exceeds(cycle.used_after[Generation::Old], kFullOfOld) ? OldFull : LateTrigger;
}

void CauseTally::add(const LoggedCycle& cycle) {
  // An upgrade has the failure of the degenerated cycle before it.
  if (!cycle.failure || cycle.abandoned || cycle.trigger == rule::kUpgrade) return;
  Figures& figures = figures_[cycle.failure->cause];
  ++figures.cycles;
  figures.largest_request = std::max(figures.largest_request, cycle.failure->size);
  figures.most_free = std::max(figures.most_free, cycle.failure->free);
  if (!cycle.heap) return;
  figures.most_after = std::max(figures.most_after, cycle.heap->after);
  figures.committed = std::max(figures.committed, cycle.heap->committed);
}

std::vector<Cause> CauseTally::causes(const JvmSetup& setup) const {
  std::vector<Cause> causes;
  for (const CauseKind cause : all_of<CauseKind>()) {
    if (figures_[cause].cycles == 0) continue;
    const Remedy remedy = remedy_for(cause, setup, figures_[cause]);
    Cause& entry = causes.emplace_back(
        Cause{.cause = cause, .cycles = figures_[cause].cycles, .advice = remedy.words});
    if (remedy.flags.empty()) continue;
    entry.option = remedy.flags.front();
    entry.advice += ": try " + flag_line(remedy.flags);
    entry.arguments = split(flag_line(remedy.flags), ' ');
  }
  std::ranges::stable_sort(causes, std::greater(), &Cause::cycles);
  return causes;
}

}  // namespace evaclab::jvm_log
