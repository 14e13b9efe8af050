#include "harness/engines/gc_log/shenandoah_space.hpp"

#include <utility>

#include "harness/engines/gc_log/phrases.hpp"

namespace evaclab::jvm_log {
namespace {

/// Absent if the log has only the garbage of the collection set.
std::optional<Bytes> to_copy(const LoggedPlan& plan) {
  if (!plan.live[Account::Young])
    return plan.garbage.is_zero() ? std::optional(Bytes()) : std::nullopt;
  Bytes total;
  for (const auto& live : plan.live.values) total += live.value_or(Bytes());
  return total;
}

}  // namespace

bool ShenandoahSpace::read(Text text, LoggedCycle& cycle, LogSink& sink) {
  if (eat(text, "Free: ")) {
    free_ = size_in(text);
    if (!free_after_reading_) free_after_reading_ = free_;
    const Text old = after(text, "Old Collector Reserve:");
    const auto total = size_in(old);
    const auto longest = size_in(after(old, "Max:"));
    if (total && longest) sink.on_old_reserve(*total, *longest);
  } else if (text.starts_with("Pacer for Mark")) {
    free_ = size_in(after(text, "Free:"));
    expected_live_ = size_in(after(text, "Expected Live:"));
  } else if (text.starts_with("At end of ") && !has(text, "GCU:")) {
    // When old marking follows, the free space is not logged again until that is interrupted.
    if (!free_after_reading_) free_after_reading_ = free_;
    if (!has_begun(cycle) || has(text, "Interrupted")) return true;
    for (const auto& [words, generation] : {std::pair("Young generation used:", Generation::Young),
                                            std::pair("Old generation used:", Generation::Old)}) {
      if (const auto used = size_in(after(text, words))) cycle.used_after[generation] = used;
    }
  } else if (eat(text, "Old-gen piggyback evac")) {
    old_garbage_chosen_ = size_in(after(text, "reclaiming:")).value_or(Bytes());
  } else if (eat(text, "Old-Gen Collectable Garbage:")) {
    old_garbage_found_ = size_in(text);
    if (old_used_ && old_garbage_found_) old_kept_ = old_used_->minus_or_zero(*old_garbage_found_);
  } else if (eat(text, "Old-Gen Immediate Garbage:")) {
    // It is part of the collectable garbage.
    if (old_used_) old_used_ = old_used_->minus_or_zero(size_in(text).value_or(Bytes()));
  } else {
    return false;
  }
  return true;
}

void ShenandoahSpace::begin_marking(std::optional<Bytes> used) {
  used_at_mark_start_.reset();
  if (used && free_after_reading_ && free_) {
    used_at_mark_start_ = *used + free_after_reading_->minus_or_zero(*free_);
  }
}

// Garbage is better known from the plan than from a cleanup's own figures: they are truncated, and
// mutators recycle some regions before it does.
std::optional<double> ShenandoahSpace::freed_by_cleanup(LoggedCycle& cycle,
                                                        const HeapChange& change) {
  free_after_reading_.reset();
  const bool copied = cycle.phases[LoggedPhase::Evacuate].has_value();
  if (!cycle.plan) return copied ? std::nullopt : std::optional(freed_by(change));
  if (copied) return cycle.plan->garbage.as_double();
  if (const auto found = cycle.plan->garbage_found; found && used_at_mark_start_) {
    cycle.retained = used_at_mark_start_->minus_or_zero(*found);
    // That is a difference of truncated figures. The pacer's mean of five markings is exact but
    // late, so it decides only within their error.
    const bool whole = cycle.kind == CycleKind::Global;
    if (expected_live_ && (whole || old_used_)) {
      const Bytes error = found->scaled(0.006) + 2_MiB;
      cycle.retained = std::clamp(*expected_live_ + (whole ? Bytes() : *old_used_),
                                  cycle.retained->minus_or_zero(error), *cycle.retained + error);
    }
    // A young marking finds no garbage in old.
    if (!whole) cycle.retained = std::max(*cycle.retained, old_used_.value_or(Bytes()));
  }
  return cycle.plan->immediate_garbage.as_double();
}

std::optional<double> ShenandoahSpace::freed_by_pause(const LoggedCycle* interrupted,
                                                      const HeapChange& change) {
  free_after_reading_.reset();
  if (interrupted == nullptr || !interrupted->phases[LoggedPhase::Evacuate])
    return freed_by(change);
  const bool copied_all = interrupted->phases[LoggedPhase::InitUpdateRefs].has_value();
  const auto copies = interrupted->plan ? to_copy(*interrupted->plan) : std::nullopt;
  if (!copied_all || !copies) return std::nullopt;
  return freed_by(change) - copies->as_double();
}

void ShenandoahSpace::complete(LoggedCycle& cycle, const JvmSetup& setup) {
  const Bytes old_garbage = std::exchange(old_garbage_chosen_, Bytes());
  if (const auto& plan = cycle.plan) {
    if (cycle.failed_copy != true && !cycle.abandoned) cycle.evacuated = to_copy(*plan);
    const bool took_old = plan->live[Account::Old] > Bytes() || !old_garbage.is_zero();
    if (cycle.kind == CycleKind::Young && took_old) cycle.kind = CycleKind::Mixed;
    if (setup.generational == true) cycle.failed_promotion = cycle.failed_promotion.has_value();
    if (setup.region_size) {
      const Bytes taken = plan->live[Account::Young].value_or(Bytes());
      const bool left_garbage =
          !plan->garbage_found ||
          plan->garbage_found > plan->garbage + plan->immediate_garbage + *setup.region_size;
      cycle.limited_by_budget =
          plan->budget && taken + *setup.region_size > *plan->budget && left_garbage;
    }
  }
  if (cycle.abandoned) {
    cycle.retained.reset();
    return;
  }
  if (cycle.retained && cycle.kind == CycleKind::Mixed) {
    cycle.retained = cycle.retained->minus_or_zero(old_garbage);
  }
  if (cycle.kind == CycleKind::Global) cycle.live = cycle.retained;
  if (cycle.heap && (!cycle.retained || cycle.retained > cycle.heap->after))
    cycle.retained = cycle.heap->after;
  if (cycle.trigger == rule::kBootstrap) {
    retained_at_bootstrap_ = cycle.retained;
    const auto live = size_in(after(cycle.reason, "previous OLD marking:"));
    if (live && old_kept_) cycle.unseen_garbage = old_kept_->minus_or_zero(*live);
  }
  if (cycle.trigger == rule::kBootstrap || cycle.kind > CycleKind::Mixed) old_kept_.reset();

  // The log has no figure for objects that are promoted one by one, but old grows by them.
  const auto old = cycle.used_after[Generation::Old];
  if (old && old_used_ && cycle.kind <= CycleKind::Mixed) {
    cycle.promoted = (*old + old_garbage).minus_or_zero(*old_used_);
  } else if (old && cycle.id == CycleId{}) {
    cycle.promoted = old;
  }
  if (old || cycle.kind > CycleKind::Mixed) old_used_ = old;
}

void ShenandoahSpace::complete_old_marking(LoggedCycle& cycle) {
  free_after_reading_.reset();
  if (retained_at_bootstrap_ && old_garbage_found_) {
    // The log has only the garbage that is worth collecting, so this is no live size.
    cycle.retained = retained_at_bootstrap_->minus_or_zero(*old_garbage_found_);
    cycle.old_garbage = old_garbage_found_;
  }
  retained_at_bootstrap_.reset();
  old_garbage_found_.reset();
}

}  // namespace evaclab::jvm_log
