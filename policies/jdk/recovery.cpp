#include "policies/recovery.hpp"

#include "policies/built_in.hpp"
#include "policies/jdk/release.hpp"

namespace evaclab::jdk {
namespace {

constexpr Tunable<Percent> kCriticalFree{
    "critical-free",
    {1},
    {0},
    {100},
    "A cycle in a pause that leaves mutators less than this percentage has made no progress.",
    nullptr,
    {{{0}, {5}}}};
constexpr Tunable<unsigned> kMostWithoutProgress{
    "futile-compactions",
    5,
    0,
    kCountless,
    "After more full cycles without progress than this in a row, a request that is too large for "
    "the smallest TLAB is out of memory.",
    nullptr,
    {{3, 100}}};
constexpr Tunable<bool> kMovesHumongous{
    "humongous-moves",
    true,
    false,
    true,
    "Whether a full cycle moves humongous objects to make a gap for another.",
    nullptr,
    {{true, true}}};

class JdkRecovery final : public RecoveryPolicy {
 public:
  JdkRecovery(const PolicyContext& context, Release release)
      : settings_(context.settings),
        generational_(context.heap.mode == Mode::Generational),
        smallest_lab_(to_bytes(context.heap.smallest_lab)),
        release_(release) {}

  void observe(const CycleRecord& cycle) override {
    if (cycle.abandoned || cycle.kind == CycleKind::Old) return;
    const HeapSnapshot& heap = cycle.after;
    const bool of_young = release_ == Release::Jdk25 && is_young_or_mixed(cycle.kind);
    const Bytes critical =
        kCriticalFree.in(settings_).of(of_young ? young_capacity(heap) : heap.capacity());
    // The reserve for the next cycle has not been taken out yet.
    const RegionCount young = total_regions(heap) - heap.old.regions;
    const Bytes free =
        (heap.region_size * young)
            .minus_or_zero(heap.young.used + settings_.evac_reserve.of(heap.region_size * young));
    const bool was_rescue = cycle.degenerated || cycle.kind == CycleKind::Full;
    const bool fruitless =
        was_rescue && (free < critical || (cycle.degenerated && !freed_a_region(cycle)));
    fruitless_ = fruitless && cycle.degenerated ? fruitless_ + 1 : 0;
    if (!fruitless) futile_ = 0;
    if (fruitless && !cycle.degenerated) ++futile_;
    request_ = cycle.failure ? cycle.failure->size : Bytes();
    // The JVM tries such a copy again in the pause, where it finds no more room than before.
    copy_fails_again_ = cycle.failed_a_copy() && cycle.failure &&
                        cycle.failure->cause != FailureCause::Injected &&
                        settings_.on_evac_failure != EvacFailure::Continue;
  }

  Recovery on_failure(const FailureSnapshot& snapshot) const override {
    return escalate(snapshot, settings_, generational_);
  }
  bool upgrade_to_full() const override {
    return copy_fails_again_ || fruitless_ >= (generational_ ? 2 : 1);
  }
  bool out_of_memory() const override {
    return futile_ > kMostWithoutProgress.in(settings_) && request_ > smallest_lab_;
  }
  RescueRules rules() const override {
    return {.compacts_at_once = false,
            .moves_humongous = kMovesHumongous.in(settings_),
            .lends_reserve = false};
  }

 private:
  PolicySettings settings_;
  bool generational_;
  Bytes smallest_lab_;
  Release release_;
  /// Degenerated cycles in a row without progress, and full ones.
  unsigned fruitless_ = 0;
  unsigned futile_ = 0;
  bool copy_fails_again_ = false;
  Bytes request_;
};

}  // namespace

void add_recovery(PolicyRegistry& registry) {
  const auto parameters = declare({}, kCriticalFree, kMostWithoutProgress, kMovesHumongous);
  add_release<JdkRecovery>(
      registry, Release::Jdk25,
      "As escalation, but a failed copy ends in a full cycle, and mutators never get the reserve.",
      parameters);
  add_release<JdkRecovery>(registry, Release::Jdk27,
                           "The same, with progress judged against the whole heap.", parameters);
}

}  // namespace evaclab::jdk
