#include "policies/recovery.hpp"

#include "policies/built_in.hpp"
#include "policies/measures.hpp"
#include "policies/tunable.hpp"

namespace evaclab {
namespace {

constexpr Tunable<Percent> kCriticalFree{
    "critical-free",
    {1},
    {0},
    {50},
    "A degenerated cycle that leaves less than this percentage of young free is fruitless: the "
    "next failure is moments away."};
constexpr Tunable<unsigned> kMostFruitlessDegenerations{
    "fruitless-degenerations", 2, 1, 100,
    "A full cycle follows this many fruitless degenerated ones in a row. One may be bad luck."};
constexpr Tunable<Percent> kWorkableFree{
    "workable-free",
    {2},
    {0},
    {10},
    "A full cycle that leaves at most this percentage of the heap empty is futile: the program "
    "would do little but collect."};
constexpr Tunable<unsigned> kMostFutileCompactions{
    "futile-compactions", 3, 1, 100,
    "The run is out of memory after this many futile full cycles with no better cycle between "
    "them."};

/// From a failed request to a degenerated cycle, from fruitless ones to a full cycle, and from
/// futile full cycles to out of memory.
class Escalation final : public RecoveryPolicy {
 public:
  explicit Escalation(const PolicyContext& context) : settings_(context.settings) {}

  void observe(const CycleRecord& cycle) override;
  Recovery on_failure(const FailureSnapshot& snapshot) const override {
    // A collector that keeps going when it can also hopes that a young cycle will open a gap.
    return escalate(snapshot, settings_, settings_.on_evac_failure != EvacFailure::Continue);
  }
  bool upgrade_to_full() const override {
    return fruitless_degenerations_ >= kMostFruitlessDegenerations.in(settings_);
  }
  bool out_of_memory() const override {
    return futile_compactions_ >= kMostFutileCompactions.in(settings_);
  }

 private:
  PolicySettings settings_;
  unsigned fruitless_degenerations_ = 0;
  unsigned futile_compactions_ = 0;
};

void Escalation::observe(const CycleRecord& cycle) {
  if (cycle.abandoned || cycle.kind == CycleKind::Old) return;
  const Bytes critical = kCriticalFree.in(settings_).of(young_capacity(cycle.after));
  const bool fruitless =
      cycle.degenerated && (!freed_a_region(cycle) || cycle.after.young.available < critical);
  fruitless_degenerations_ = fruitless ? fruitless_degenerations_ + 1 : 0;
  if (empty_regions(cycle.after) > kWorkableFree.in(settings_).of(total_regions(cycle.after))) {
    futile_compactions_ = 0;
  } else if (cycle.kind == CycleKind::Full) {
    ++futile_compactions_;
  }
}

}  // namespace

bool freed_a_region(const CycleRecord& cycle) {
  const HeapSnapshot& before = cycle.before;
  const HeapSnapshot& after = cycle.after;
  const Bytes uncollected =
      before.young.used + before.old.used + after.allocated.minus_or_zero(before.allocated);
  return after.young.used + after.old.used + after.region_size.bytes() <= uncollected;
}

Recovery escalate(const FailureSnapshot& snapshot, const PolicySettings& settings,
                  bool compacts_for_humongous) {
  const FailedRequest request = snapshot.request;
  const bool copy = request == FailedRequest::YoungCopy || request == FailedRequest::OldCopy;
  if (copy && settings.on_evac_failure == EvacFailure::Continue) return Recovery::Continue;
  const bool needs_compaction =
      request == FailedRequest::OldCopy ||
      (request == FailedRequest::HumongousAllocation && compacts_for_humongous);
  if (!settings.degenerated_gc || needs_compaction) return Recovery::Full;
  // Under the passive heuristic every cycle is degenerated, so a run of them means nothing.
  const bool too_many = settings.heuristic != Heuristic::Passive &&
                        snapshot.degenerated_in_a_row > settings.full_gc_threshold;
  return too_many ? Recovery::Full : Recovery::Degenerate;
}

void add_recovery(PolicyRegistry& registry) {
  registry.add<Escalation>(
      {built_in::kEscalation,
       "From a degenerated cycle to a full one, and from futile full cycles to out of memory.",
       declare({}, kCriticalFree, kMostFruitlessDegenerations, kWorkableFree,
               kMostFutileCompactions)});
}

}  // namespace evaclab
