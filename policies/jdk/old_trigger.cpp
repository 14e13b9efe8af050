#include "policies/jdk/old_trigger.hpp"

#include <algorithm>
#include <chrono>

namespace evaclab::jdk {
namespace {

constexpr Tunable<Percent> least_growth(Release release) {
  return {
      "least-old-growth",
      {release == Release::Jdk25 ? 12.5 : 50},
      {0},
      {100},
      "Percent of its live size by which old grows before it is marked. Under jdk25 that starts "
      "at 50 and halves after each marking, down to this.",
      idle::without_generations};
}
constexpr Tunable<Percent> kGrowthIntoFree{
    "old-growth-into-free",
    {35},
    {0},
    {100},
    "Old is also marked once it has grown by this percentage of what its live data leaves.",
    idle::without_generations};
constexpr Tunable<Percent> small_old(Release release) {
  return {"small-old",
          {release == Release::Jdk25 ? 10.0 : 40.0},
          {0},
          {100},
          "The growth of an old generation below this percentage of the heap is ignored.",
          idle::without_generations};
}
constexpr Tunable<unsigned> patience(Release release) {
  return {"small-old-cycles",
          release == Release::Jdk25 ? 50U : 100U,
          0,
          kCountless,
          "Young cycles in a row after which it counts all the same.",
          idle::without_generations};
}
constexpr Tunable<Duration> kOldInterval{
    "guaranteed-old-interval",
    std::chrono::minutes(10),
    Duration(),
    kLongestTime,
    "The longest time without a marking of old; 0s for no limit.",
    idle::without_generations,
    {{Duration(), std::chrono::milliseconds(20)}}};
constexpr Percent kFirstGrowth{50};
/// Of the heap, until old has been marked.
constexpr Percent first_guess_of_live(Release release) {
  return {release == Release::Jdk25 ? 6.25 : 16};
}
/// Old is scattered if it spans more than this part of what it may, and its density is below the
/// second figure times that part squared.
constexpr double kWideSpan = 0.5;
constexpr double kDensityAtFullSpan = 0.75;

}  // namespace

std::vector<PolicyParameter> OldTrigger::parameters(Release release,
                                                    std::vector<PolicyParameter> shared) {
  shared = declare(std::move(shared), least_growth(release), small_old(release), patience(release),
                   kOldInterval, kHumongousReserve);
  return release == Release::Jdk25 ? shared : declare(shared, kGrowthIntoFree);
}

OldTrigger::OldTrigger(const PolicySettings& settings, Release release)
    : settings_(settings), release_(release), growth_(kFirstGrowth) {}

void OldTrigger::observe(const CycleRecord& cycle) {
  if (cycle.abandoned) return;
  span_ = cycle.after.old_span;
  // The JVM looks at old when a cycle has evacuated, and forgets what it saw whenever old has had a
  // turn. One follows the last mixed cycle, to fill the dead objects.
  if (cycle.kind != CycleKind::Young) {
    has_looked_ = false;
  } else if (!cycle.collected_regions[Generation::Young].is_zero()) {
    has_looked_ = true;
  }
  young_cycles_in_a_row_ = marked_old(cycle) ? 0 : young_cycles_in_a_row_ + 1;
  if (!marked_old(cycle)) return;
  if (cycle.kind == CycleKind::Old) latest_end_ = cycle.end;
  live_ = cycle.kind == CycleKind::Full ? cycle.after.old.used : cycle.old_live;
  growth_ = live_.is_zero()
                ? kFirstGrowth
                : std::max(Percent{growth_.value / 2}, least_growth(release_).in(settings_));
}

Verdict OldTrigger::decide(const TriggerSnapshot& snapshot) const {
  if (has_looked_) {
    if (Verdict verdict = when_scattered(snapshot.heap)) return verdict;
    if (Verdict verdict = when_grown(snapshot.heap)) return verdict;
  }
  const Duration interval = kOldInterval.in(settings_);
  const Duration idle = snapshot.now - latest_end_.value_or(snapshot.now);
  if (interval == Duration() || idle <= interval) return {};
  return start(CycleKind::Old, "guaranteed-interval", "old was not marked for {:.3f} s",
               to_seconds(idle));
}

Verdict OldTrigger::when_scattered(const HeapSnapshot& heap) const {
  const Percent reserve = kHumongousReserve.in(settings_);
  if (reserve == Percent() || span_.is_zero()) return {};
  const RegionCount allowed = total_regions(heap) - reserve.of(total_regions(heap));
  const double spanned = span_ / std::max(allowed, RegionCount(1));
  const double density = heap.old.used / (heap.region_size * span_);
  if (spanned <= kWideSpan || density >= kDensityAtFullSpan * spanned * spanned) return {};
  return start(CycleKind::Old, "old-fragmentation",
               "old fills {:.0f}% of the {} regions that it spans", 100 * density, span_.count());
}

Verdict OldTrigger::when_grown(const HeapSnapshot& heap) const {
  if (heap.old.used < small_old(release_).in(settings_).of(heap.capacity()) &&
      young_cycles_in_a_row_ < patience(release_).in(settings_)) {
    return {};
  }
  const Bytes live = live_.is_zero() ? first_guess_of_live(release_).of(heap.capacity()) : live_;
  const Bytes allowed =
      release_ == Release::Jdk25
          ? growth_.of(live)
          : std::min(least_growth(release_).in(settings_).of(live),
                     kGrowthIntoFree.in(settings_).of(heap.capacity().minus_or_zero(live)));
  if (heap.old.used <= live + allowed) return {};
  return start(CycleKind::Old, "old-growth",
               "old uses {:.1f} MiB, with {:.1f} MiB live at its marking",
               to_mebibytes(heap.old.used), to_mebibytes(live));
}

}  // namespace evaclab::jdk
