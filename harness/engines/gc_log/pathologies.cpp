#include "harness/engines/gc_log/pathologies.hpp"

#include <fmt/format.h>

#include "harness/engines/gc_log/causes.hpp"
#include "harness/engines/gc_log/phrases.hpp"
#include "harness/support/values.hpp"

namespace evaclab::jvm_log {
namespace {

constexpr std::uint64_t kLongRun = CycleRuns::kLong;
/// Of the window, or of all cycles.
constexpr double kHeavyPacing = 0.01;
constexpr double kMuchPausing = 0.2;
constexpr double kManyCycles = 0.25;

std::string cycles_text(std::uint64_t count) { return counted(count, "cycle"); }

std::string advice(Text words, const std::vector<std::string>& flags) {
  return fmt::format("{}: try {}", words, flag_line(flags));
}

}  // namespace

void PathologyWatch::add_cycle(const LoggedCycle& cycle) {
  if (cycle.kind == CycleKind::Old || cycle.abandoned) return;
  // Without the plan, a backlog that stays the same shows that nothing of it was collected.
  const bool futile = cycle.trigger == rule::kMixed && cycle.kind == CycleKind::Young &&
                      (cycle.plan || cycle.reason == last_reason_) && !cycle.reason.empty();
  futile_.add(futile, old_reserve_);
  if (cycle.trigger == rule::kMixed) last_reason_ = cycle.reason;
  if (futile_.runs.length >= kLongRun) {
    backlog_ = std::max(backlog_, count_in(after(cycle.reason, " of")).value_or(0));
  }

  const bool pressed = cycle.trigger == rule::kMinFree || cycle.trigger == rule::kRate ||
                       cycle.trigger == rule::kSpike || cycle.trigger == rule::kFailure;
  restless_.add(pressed && cycle.timed && last_end_ &&
                cycle.start - *last_end_ < (cycle.end - cycle.start) / 5);
  last_end_ = cycle.end;
}

void PathologyWatch::add_shenandoahs(const JvmSetup& setup, const Metrics& metrics,
                                     std::vector<Pathology>& all) const {
  if (futile_.runs.cycles > 0) {
    FutileMixedCycles futile = futile_;
    const bool only_tails = futile.tails && futile.tails->longest < setup.region_size;
    if (!only_tails) futile.tails.reset();
    const std::uint64_t regions = setup.max_heap && setup.region_size
                                      ? setup.max_heap->count() / setup.region_size->count()
                                      : 4096;
    all.push_back(
        {FutileMixedCycles::kName, futile.evidence(),
         advice(FutileMixedCycles::kRemedy, {fmt::format("-XX:ShenandoahExpediteMixedThreshold={}",
                                                         std::max(regions, backlog_))})});
  }
  const auto paced = metrics[metric::kPacingTotal];
  const auto seconds = metrics[metric::kRunSeconds];
  if (paced && seconds > 0 && *paced > kHeavyPacing * *seconds) {
    all.push_back(
        {"heavy-pacing",
         fmt::format("the pacer held threads back for {} in {}, which no pause line shows",
                     format_seconds(*paced), format_seconds(*seconds)),
         advice("start cycles sooner and give them more room",
                {"-XX:ShenandoahAllocSpikeFactor=20", larger_heap_flag(setup.max_heap)})});
  }
}

std::vector<Pathology> PathologyWatch::found(const JvmSetup& setup, const LogTally& tally,
                                             const Metrics& metrics) const {
  std::vector<Pathology> all;
  const std::string larger_heap = larger_heap_flag(setup.max_heap);
  if (setup.collector == JvmCollector::Shenandoah) add_shenandoahs(setup, metrics, all);
  if (restless_.cycles > 0) {
    all.push_back({"continuous-collection",
                   cycles_text(restless_.cycles) +
                       " began for want of space as soon as the one before had ended",
                   advice("the heap is too small for this load", {larger_heap})});
  }
  if (const std::uint64_t upgrades = tally.cycles_by(rule::kUpgrade); upgrades > 0) {
    all.push_back({"hidden-full-cycles",
                   cycles_text(upgrades) +
                       " degenerated and then compacted the whole heap within the same pause",
                   "remove the causes of the degenerated cycles"});
  }
  if (metrics[metric::kStallTotal] > 0 && setup.collector == JvmCollector::Zgc) {
    all.push_back({"allocation-stalls",
                   fmt::format("threads waited {} for memory, which no pause line shows",
                               format_seconds(*metrics[metric::kStallTotal])),
                   advice("start cycles sooner and give them more room",
                          {"-XX:ZAllocationSpikeTolerance=5", larger_heap})});
  }
  const auto paused = metrics[metric::kPauseTotal];
  if (const auto seconds = metrics[metric::kRunSeconds];
      paused && seconds && tally.cycles() >= kLongRun && *paused > kMuchPausing * *seconds) {
    all.push_back(
        {"mostly-paused",
         fmt::format("pauses took {} of {}", format_seconds(*paused), format_seconds(*seconds)),
         advice("the heap is too small for this load", {larger_heap})});
  }

  const auto if_many = [&](Text trigger, Text name, Text what, const std::string& remedy) {
    const std::uint64_t count = tally.cycles_by(trigger);
    if (count < 3 || static_cast<double>(count) < kManyCycles * static_cast<double>(tally.cycles()))
      return;
    all.push_back({std::string(name), fmt::format("{} {}", cycles_text(count), what), remedy});
  };
  if_many(rule::kExplicit, "explicit-collections", "ran because the program or a tool asked",
          advice("unless it relies on them to free native memory", {"-XX:+DisableExplicitGC"}));
  if_many(rule::kMetaspace, "metaspace-collections",
          "ran because class metadata reached its threshold",
          advice("raise the threshold", {"-XX:MetaspaceSize=256m"}));
  const Bytes region = std::min(setup.region_size.value_or(8_MiB) * 4, 32_MiB);
  if_many(rule::kHumongous, "humongous-collections",
          "ran because an object of half a region or more was allocated",
          advice("make such objects ordinary", {"-XX:G1HeapRegionSize=" + spell(region)}));
  return all;
}

}  // namespace evaclab::jvm_log
