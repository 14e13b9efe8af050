#include "heap/cycle/rescue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "heap/cycle/allocator.hpp"
#include "heap/cycle/full_cycle.hpp"

namespace evaclab {
namespace {

constexpr EnumMap<DegenerationPoint, RarePath> kDegenerationPaths{
    {RarePath::DegeneratedOutsideCycle, RarePath::DegeneratedRoots, RarePath::DegeneratedMark,
     RarePath::DegeneratedEvacuation, RarePath::DegeneratedUpdateRefs}};

Trigger trigger_for(const Failure& failure, CycleKind kind) {
  return {kind, "failure",
          fmt::format("{} of {} bytes failed ({})", name_of(failure.request), failure.size.count(),
                      name_of(failure.cause))};
}

}  // namespace

std::optional<Rescue::Plan> Rescue::assess(EvacuatingCycle* cycle) {
  if (!may_be_needed()) return std::nullopt;
  if (cycle != nullptr) {
    if (const std::optional<Plan> plan = assess_copies(*cycle)) return plan;
  }

  std::vector<Errand*> waiting = stalls();
  const auto injected = std::ranges::find_if(waiting, &Errand::injected);
  waiting = injected != waiting.end() ? std::vector{*injected} : serve(waiting, Urgency::Normal);
  if (collector_.settings.mode == Mode::None)
    collector_.requests.answer(std::exchange(waiting, {}), false);
  collector_.requests.deliver_answers();
  if (waiting.empty()) return std::nullopt;

  Failure failure = explain(*waiting.front());
  if (cycle != nullptr) failure.point = traits_of(cycle->phase()).point;
  return Plan{failure, recovery_for(failure)};
}

std::optional<Rescue::Plan> Rescue::assess_copies(EvacuatingCycle& cycle) {
  std::optional<Plan> gravest;
  while (const std::optional<CopyFailure> copy = collector_.evacuator.take_failure()) {
    const Failure failure{
        .request =
            copy->account == Account::Old ? FailedRequest::OldCopy : FailedRequest::YoungCopy,
        .size = copy->size,
        .cause = copy->injected ? FailureCause::Injected : FailureCause::ReserveSpent,
        .point = DegenerationPoint::Evacuation};
    if (!cycle.record.failure) cycle.record.failure = failure;
    const Recovery recovery = recovery_for(failure);
    if (recovery > (gravest ? gravest->recovery : Recovery::Continue))
      gravest = {failure, recovery};
  }
  return gravest;
}

Failure Rescue::explain(const Errand& stall) const {
  const HeapSnapshot heap = collector_.snapshot();
  const bool humongous = stall.size > heap.region_size.words();
  Failure failure{
      .request = humongous ? FailedRequest::HumongousAllocation : FailedRequest::Allocation,
      .size = to_bytes(stall.size)};
  if (stall.injected) {
    failure.cause = FailureCause::Injected;
  } else if (humongous && heap.region_size.ceil(failure.size) <=
                              heap.region_size.floor(heap.mutator_available)) {
    failure.cause = FailureCause::NoContiguousSpace;
  } else if (humongous &&
             failure.size > std::min(empty_young_, heap.young.used + heap.mutator_available)) {
    failure.cause = FailureCause::ObjectTooLarge;
  } else if (collector_.is_old_full(heap)) {
    failure.cause = FailureCause::OldFull;
  }
  return failure;
}

Recovery Rescue::recovery_for(const Failure& failure) const {
  return collector_.policies.recovery->on_failure({failure.request, degenerated_in_a_row_});
}

std::vector<CycleRecord> Rescue::carry_out(const Plan& plan, EvacuatingCycle* cycle) {
  bool full = plan.recovery == Recovery::Full;
  std::optional<EvacuatingCycle> fresh;
  if (cycle == nullptr && !full) {
    const CycleKind kind = collector_.is_generational() ? CycleKind::Young : CycleKind::Global;
    cycle = &fresh.emplace(collector_, trigger_for(plan.failure, kind));
    collector_.sink.on_trigger(cycle->record.id, cycle->record.start, cycle->record.trigger);
  }

  std::vector<CycleRecord> records;
  std::optional<std::string_view> upgrade;
  PhaseEvent pause =
      runner_.stop(cycle != nullptr ? cycle->record : CycleRecord{.kind = CycleKind::Full},
                   full ? Phase::Full : Phase::Degenerated);
  if (cycle != nullptr) {
    cycle->record.failure = plan.failure;
    if (full) {
      give_way(*cycle);
    } else {
      pause.point = plan.failure.point;
      upgrade = finish_degenerated(*cycle, pause.start);
      full = upgrade.has_value();
      if (full) collector_.probes.reached(RarePath::UpgradeToFull);
    }
    pause.kind = cycle->record.kind;
    records.push_back(cycle->record);
  }
  if (full) {
    // Mutators see one stop, so it is reported as one pause.
    const Failure failure = cycle != nullptr ? *cycle->record.failure : plan.failure;
    records.push_back(upgrade
                          ? run_full(failure, {CycleKind::Full, "upgrade", std::string(*upgrade)},
                                     platform::now())
                          : run_full(failure, trigger_for(failure, CycleKind::Full), pause.start));
    pause.cycle = records.back().id;
    pause.kind = CycleKind::Full;
    pause.phase = Phase::Full;
  }
  runner_.resume(pause);
  if (full) collector_.sink.on_trigger(pause.cycle, pause.start, records.back().trigger);
  runner_.publish(pause);
  return records;
}

void Rescue::give_way(EvacuatingCycle& cycle) {
  cycle.record.abandoned = true;
  // Compaction needs a heap in which nothing is forwarded.
  if (cycle.has_marked()) {
    cycle.go_on_stopped();
    runner_.finish_stopped(cycle);
    collector_.evacuator.forget_failures();
  }
  collector_.conclude(cycle.record);
}

std::optional<std::string_view> Rescue::finish_degenerated(EvacuatingCycle& cycle, Instant start) {
  // Copies may have gone on failing until the mutators stopped.
  const std::optional<Plan> later = assess_copies(cycle);
  collector_.probes.reached(kDegenerationPaths[cycle.record.failure->point]);
  ++degenerated_in_a_row_;
  cycle.record.degenerated = true;
  cycle.go_on_stopped();
  runner_.finish_stopped(cycle);
  cycle.verify_degenerated();
  cycle.record.phase_times[Phase::Degenerated] = platform::now() - start;
  collector_.conclude(cycle.record);

  if (assess_copies(cycle)) return "a copy failed in the degenerated pause";
  if (later && later->recovery == Recovery::Full) return "another copy failed before the pause";
  if (collector_.policies.recovery->upgrade_to_full()) {
    return cycle.record.failed_a_copy() ? "a copy found no room"
                                        : "degenerated cycles make no progress";
  }
  // A cycle that began concurrently could not free what died since, and may have had a loan to
  // repay. Whoever still waits after it gets a new cycle first.
  const bool saw_everything = cycle.record.failure->point == DegenerationPoint::OutsideCycle;
  if (!serve(stalls(), Urgency::Normal).empty() && saw_everything &&
      collector_.policies.recovery->rules().compacts_at_once)
    return "an allocation still does not fit";
  return std::nullopt;
}

CycleRecord Rescue::run_full(const Failure& failure, Trigger trigger, Instant start) {
  collector_.announce(Phase::Full, CycleKind::Full);
  std::vector<Errand*> waiting = stalls();
  std::vector<Words> sizes;
  sizes.reserve(waiting.size());
  for (const Errand* errand : waiting) sizes.push_back(errand->size);

  FullCycle cycle(collector_, std::move(trigger), sizes);
  cycle.record.failure = failure;
  cycle.record.start = start;
  runner_.finish_stopped(cycle);
  cycle.record.phase_times[Phase::Full] = platform::now() - start;
  collector_.conclude(cycle.record);
  degenerated_in_a_row_ = 0;

  if (const RecoveryPolicy& recovery = *collector_.policies.recovery; !recovery.out_of_memory()) {
    waiting =
        serve(waiting, recovery.rules().lends_reserve ? Urgency::LastResort : Urgency::Normal);
  }
  // If some fitted, the others get another collection: what was served may be garbage by then.
  if (waiting.size() == sizes.size()) collector_.requests.answer(waiting, false);
  return cycle.record;
}

std::vector<Errand*> Rescue::serve(std::vector<Errand*> stalls, Urgency urgency) {
  // Largest first, so that small ones do not split the gap that a humongous one needs.
  std::ranges::stable_sort(stalls, std::greater(), &Errand::size);
  std::vector<Errand*> served;
  std::vector<Errand*> left;
  for (Errand* errand : stalls) {
    (provide(collector_.space, *errand, errand->size, urgency) ? served : left).push_back(errand);
  }
  collector_.requests.answer(served, true);
  return left;
}

}  // namespace evaclab
