#include <algorithm>

#include "policies/built_in.hpp"
#include "policies/measures.hpp"
#include "policies/tunable.hpp"

namespace evaclab {
namespace {

constexpr Tunable<Percent> kIdleAllowance{
    "idle-allowance",
    {91},
    {50},
    {100},
    "Percent of the free space that is not paced between cycles. Triggers fire before it is used, "
    "so mutators that get further are keeping the controller from its core."};

constexpr Tunable<Percent> kUntaxed{
    "pacing-slack",
    {10},
    {0},
    {100},
    "Percent of the free space that a phase gives at once, so that its start holds nobody up."};
constexpr Tunable<double> kSurcharge{
    "pacing-surcharge", 1.1, 1, 10,
    "The free space is taxed to last this many times the phase's expected work."};
/// Of the heap, until a marking has been seen; Shenandoah guesses the same.
constexpr Percent kFirstGuessOfLive{10};
/// Evacuation leaves half of the free space for update-refs.
constexpr unsigned kPhasesFromEvacuation = 2;
/// However little work there is, mutators never allocate faster than it is done.
constexpr double kLeastTax = 1;

constexpr Tunable<double> kAdvance{
    "assist-advance", 0.25, 0, 1,
    "The part of a phase's share that may be allocated before any of its work is done."};
constexpr Tunable<double> kMarkShare{
    "assist-mark-share", 0.6, 0.05, 0.95,
    "The share of the free space for marking, the longest phase, and the most for evacuation."};
constexpr Tunable<double> kUpdateShare{
    "assist-update-share", 0.75, 0.05, 0.95,
    "The share for update-refs. It can be larger, since no phase follows."};
constexpr Tunable<double> kOverrun{
    "assist-overrun", 0.4, 0, 1,
    "Of what a phase's share leaves, the most that work beyond the expected can add."};
constexpr Tunable<unsigned> kDebtorDivisor{
    "debtor-tlab-divisor", 256, 8, 65536,
    "Threads that an assist leaves in debt share one part in this many of the free space. They "
    "come back every millisecond, and what is left must outlast a long marking."};
/// Copying a byte takes about this many times as long as updating one.
constexpr unsigned kCopyingToUpdating = 4;

/// Old marking counts as idle: it frees nothing that a mutator is waiting for.
bool is_idle(const PacingSnapshot& snapshot) {
  return !snapshot.phase || snapshot.kind == CycleKind::Old;
}

class NoPacing final : public PacingPolicy {
 public:
  Pacing method() const override { return Pacing::None; }
  std::optional<Bytes> allowance(const PacingSnapshot& /*snapshot*/) const override { return {}; }
};

/// Shenandoah's tax: each phase may spend nearly all that was free when it began.
class SleepPacing final : public PacingPolicy {
 public:
  explicit SleepPacing(const PolicyContext& context)
      : idle_(kIdleAllowance.in(context.settings)),
        untaxed_(kUntaxed.in(context.settings)),
        surcharge_(kSurcharge.in(context.settings)) {}

  Pacing method() const override { return Pacing::Sleep; }
  std::optional<Bytes> allowance(const PacingSnapshot& snapshot) const override {
    const Bytes free = snapshot.heap.mutator_available;
    if (is_idle(snapshot)) return idle_.of(free);
    const Bytes slack = untaxed_.of(free);
    if (slack >= free) return slack;
    return slack + snapshot.work_done.scaled(1 / (surcharge_ * tax(snapshot, free - slack)));
  }

 private:
  /// Bytes of GC work that pay for one allocated byte.
  static double tax(const PacingSnapshot& snapshot, Bytes taxable) {
    const Bytes work = snapshot.work_expected;
    if (snapshot.phase == Phase::Mark) {
      return (work.is_zero() ? kFirstGuessOfLive.of(snapshot.heap.capacity()) : work) / taxable;
    }
    const unsigned phases = snapshot.phase == Phase::Evacuate ? kPhasesFromEvacuation : 1;
    return std::max(kLeastTax, work * phases / taxable);
  }

  Percent idle_;
  Percent untaxed_;
  double surcharge_;
};

/// Spreads the free space over the rest of the cycle. The allowance stays below what was free
/// however much more work there turns out to be, so every phase leaves some for the next.
class AssistPacing final : public PacingPolicy {
 public:
  explicit AssistPacing(const PolicyContext& context)
      : idle_(kIdleAllowance.in(context.settings)),
        advance_(kAdvance.in(context.settings)),
        mark_share_(kMarkShare.in(context.settings)),
        update_share_(kUpdateShare.in(context.settings)),
        overrun_(kOverrun.in(context.settings)),
        debtor_divisor_(kDebtorDivisor.in(context.settings)) {}

  Pacing method() const override { return Pacing::Assist; }
  std::optional<std::uint64_t> debtor_tlab_divisor() const override { return debtor_divisor_; }
  std::optional<Bytes> allowance(const PacingSnapshot& snapshot) const override {
    const HeapSnapshot& heap = snapshot.heap;
    if (is_idle(snapshot)) return idle_.of(heap.mutator_available);
    // The first marking of its kind presumes the worst: that all is live.
    const Bytes in_scope =
        heap.young.used + (snapshot.kind == CycleKind::Global ? heap.old.used : Bytes());
    const Bytes expected = snapshot.work_expected.is_zero() ? in_scope : snapshot.work_expected;
    const double progress = snapshot.work_done / never_zero(expected);
    const double share = share_of_phase(snapshot);
    // A straight line from the advance to the share, and then a curve that nears its limit for
    // ever, so that further work always earns something.
    const double spent = progress <= 1 ? share * (advance_ + (1 - advance_) * progress)
                                       : share + (1 - share) * overrun_ * (1 - 1 / progress);
    return heap.mutator_available.scaled(spent);
  }

 private:
  /// Of the free space, what the phase may use if its work is as expected.
  double share_of_phase(const PacingSnapshot& snapshot) const {
    if (snapshot.phase == Phase::Mark) return mark_share_;
    if (snapshot.phase == Phase::UpdateRefs) return update_share_;
    // Evacuation and update-refs divide the space as they will divide the time.
    const Bytes copying = never_zero(snapshot.work_expected * kCopyingToUpdating);
    return std::min(mark_share_, copying / (copying + snapshot.update_work));
  }

  Percent idle_;
  double advance_;
  double mark_share_;
  double update_share_;
  double overrun_;
  unsigned debtor_divisor_;
};

}  // namespace

void add_pacing(PolicyRegistry& registry) {
  registry.add<NoPacing>({built_in::kNoPacing, "Mutators allocate freely until memory runs out."});
  registry.add<SleepPacing>({built_in::kSleepPacing,
                             "A mutator that outruns the cycle sleeps, as in Shenandoah.",
                             declare({}, kIdleAllowance, kUntaxed, kSurcharge)});
  registry.add<AssistPacing>(
      {built_in::kAssistPacing, "A mutator that outruns the cycle does some of its work.",
       declare({}, kIdleAllowance, kAdvance, kMarkShare, kUpdateShare, kOverrun, kDebtorDivisor)});
}

}  // namespace evaclab
