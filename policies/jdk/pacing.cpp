#include <algorithm>
#include <chrono>

#include "policies/built_in.hpp"
#include "policies/jdk/release.hpp"

namespace evaclab::jdk {
namespace {

using namespace std::chrono_literals;

constexpr Tunable<Duration> kLongestDelay{
    "longest-pacing-delay",
    10ms,
    0ms,
    kLongestTime,
    "A mutator that cannot pay waits this long at most, and then allocates anyway.",
    nullptr,
    {{0ms, 20ms}}};
constexpr Tunable<Percent> kIdleSlack{
    "pacing-idle-slack",
    {2},
    {0},
    {100},
    "Percent of the heap that mutators may allocate between two polls of the trigger.",
    nullptr,
    {{{1}, {100}}}};
constexpr Tunable<Percent> kCycleSlack{
    "pacing-slack",
    {10},
    {0},
    {100},
    "Percent of the free space that a phase gives at once, so that its start holds nobody up."};
constexpr Tunable<double> kTaxSurcharge{
    "pacing-surcharge", 1.1, 1, 100,
    "The free space is taxed to last this many times the phase's expected work."};
/// Of the heap, until a marking has been seen.
constexpr Percent kLiveAtFirst{10};
/// Until a marking ends, it is credited only with whole lots of this much in one region.
constexpr Bytes kMarkingLot = 512_KiB;

/// Each allocated byte is paid for with `tax` bytes of the collector's work.
class JdkPacing final : public PacingPolicy {
 public:
  explicit JdkPacing(const PolicyContext& context)
      : longest_delay_(kLongestDelay.in(context.settings)),
        idle_slack_(kIdleSlack.in(context.settings)),
        slack_(kCycleSlack.in(context.settings)),
        surcharge_(kTaxSurcharge.in(context.settings)),
        credited_share_(std::max(1 - kMarkingLot / context.heap.region_size.bytes(), 0.0)) {}

  Pacing method() const override { return Pacing::Sleep; }
  Duration longest_sleep() const override { return longest_delay_; }

  std::optional<Bytes> allowance(const PacingSnapshot& snapshot) const override {
    const HeapSnapshot& heap = snapshot.heap;
    const Bytes idle = idle_slack_.of(heap.capacity());
    if (!snapshot.phase) return idle + snapshot.polled;

    const Bytes slack = slack_.of(heap.mutator_available);
    const Bytes taxable = never_zero(heap.mutator_available - slack);
    const auto earned = [&](Bytes work, double tax) { return work.scaled(1 / (surcharge_ * tax)); };
    const Bytes used = heap.young.used + heap.old.used;
    const double update_tax = std::max(1.0, used / taxable);
    const Bytes marked = snapshot.work_done.scaled(credited_share_);
    if (snapshot.kind == CycleKind::Old) {
      // Old marking sets no tax of its own, and nothing is refunded while it runs.
      return snapshot.inherited ? *snapshot.inherited + earned(marked, update_tax) : idle + marked;
    }
    if (snapshot.phase == Phase::Mark) {
      const Bytes expected = snapshot.usual_marking.is_zero() ? kLiveAtFirst.of(heap.capacity())
                                                              : snapshot.usual_marking;
      return slack + earned(marked, expected / taxable);
    }
    // These two phases earn the used bytes of the regions that they finish, not the live ones.
    const double progress = std::min(snapshot.work_done / never_zero(snapshot.work_expected), 1.0);
    const Bytes collected = snapshot.collection_set_used;
    if (snapshot.phase == Phase::Evacuate) {
      return slack + earned(collected.scaled(progress), std::max(1.0, collected * 2 / taxable));
    }
    return slack + earned(used.minus_or_zero(collected).scaled(progress), update_tax);
  }

 private:
  Duration longest_delay_;
  Percent idle_slack_;
  Percent slack_;
  double surcharge_;
  double credited_share_;
};

}  // namespace

void add_pacing(PolicyRegistry& registry) {
  registry.add<JdkPacing>({built_in::kJdk25, "Sleeping, by JDK 25's taxes.",
                           declare({}, kLongestDelay, kIdleSlack, kCycleSlack, kTaxSurcharge)});
}

}  // namespace evaclab::jdk
