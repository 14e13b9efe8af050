#include "policies/pacing.hpp"

#include <algorithm>

#include "policies/settings.hpp"

namespace evaclab {
namespace {

constexpr Percent kUntaxed{10};
constexpr Percent kFirstGuessOfLive{10};
constexpr double kSurcharge = 1.1;

/// The part of a phase's share that may be allocated before any work is done.
constexpr double kAdvance = 0.25;
constexpr double kMarkShare = 0.6;
constexpr double kLargestShare = 0.75;
/// Of what the share leaves, the most that work beyond the expected can add.
constexpr double kOverrun = 0.4;

/// Old marking counts as idle: it frees nothing that a mutator is waiting for.
bool is_idle(const PacingSnapshot& snapshot) {
  return !snapshot.phase || snapshot.kind == CycleKind::Old;
}

/// Triggers fire before this is used. Mutators that get further are keeping the controller from
/// its core, and would run out of memory before it could start a cycle.
Bytes idle_allowance(const PacingSnapshot& snapshot) {
  return Percent{91}.of(snapshot.heap.mutator_available);
}

/// Bytes of GC work that pay for one allocated byte.
double tax(const PacingSnapshot& snapshot, Bytes taxable) {
  const Bytes work = snapshot.work_expected;
  if (snapshot.phase == Phase::Mark) {
    return (work.is_zero() ? kFirstGuessOfLive.of(snapshot.heap.capacity()) : work) / taxable;
  }
  // Evacuation leaves half for update-refs.
  return std::max(1.0, (snapshot.phase == Phase::Evacuate ? work * 2 : work) / taxable);
}

/// Of the free space, what the phase may use if its work is as expected.
double share_of_phase(const PacingSnapshot& snapshot) {
  if (snapshot.phase == Phase::Mark) return kMarkShare;
  if (snapshot.phase == Phase::UpdateRefs) return kLargestShare;
  // Copying a byte takes about four times as long as updating one.
  const Bytes copying = snapshot.work_expected * 4 + Bytes(1);
  return std::min(kMarkShare, copying / (copying + snapshot.update_work));
}

}  // namespace

std::optional<Bytes> SleepPacing::allowance(const PacingSnapshot& snapshot) const {
  if (is_idle(snapshot)) return idle_allowance(snapshot);
  const Bytes slack = kUntaxed.of(snapshot.heap.mutator_available);
  const Bytes taxable = snapshot.heap.mutator_available - slack;
  if (taxable.is_zero()) return slack;
  return slack + snapshot.work_done.scaled(1 / (kSurcharge * tax(snapshot, taxable)));
}

std::optional<Bytes> AssistPacing::allowance(const PacingSnapshot& snapshot) const {
  if (is_idle(snapshot)) return idle_allowance(snapshot);
  const HeapSnapshot& heap = snapshot.heap;
  const Bytes in_scope =
      heap.young.used + (snapshot.kind == CycleKind::Global ? heap.old.used : Bytes());
  const Bytes expected = snapshot.work_expected.is_zero() ? in_scope : snapshot.work_expected;
  const double progress = snapshot.work_done / (expected + Bytes(1));
  const double share = share_of_phase(snapshot);
  const double spent = progress <= 1 ? share * (kAdvance + (1 - kAdvance) * progress)
                                     : share + (1 - share) * kOverrun * (1 - 1 / progress);
  return heap.mutator_available.scaled(spent);
}

}  // namespace evaclab
