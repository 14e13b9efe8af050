#include "harness/timeline/cycle_series.hpp"

#include <nlohmann/json.hpp>

#include "harness/measure/tally.hpp"

namespace evaclab {
namespace {

/// The largest share of a budget that was used; above 1 if a copy failed.
double budget_strain(const CycleRecord& record) {
  double strain = 0;
  for (const Balance& budget : record.budgets.values) {
    const Bytes limit = std::max(budget.reserved + budget.borrowed, Bytes(1));
    strain = std::max(strain, (budget.copied + budget.wasted) / limit);
  }
  return strain + (record.failed_a_copy() ? 1 : 0);
}

std::string_view ending_of(const CycleRecord& record) {
  if (record.kind == CycleKind::Full) return "full";
  return record.degenerated ? "degenerated" : "concurrently";
}

}  // namespace

void CycleSeries::add(Duration start, const CycleRecord& record, bool measured) {
  // The cycle that replaces an abandoned one carries its failure.
  if (record.abandoned) return;
  promoted_ += record.promoted();
  if (record.kind != CycleKind::Old) {
    columns_.add(start, budget_strain(record),
                 {record.id, measured, record.kind, record.budgets, record.promoted_in_place,
                  promoted_, record.tenuring_threshold, record.census});
  }
  if (record.failure) {
    if (has_own_failure(record)) ++causes_[record.failure->cause];
    const Duration pause = record.phase_times[Phase::Degenerated] + record.phase_times[Phase::Full];
    failures_.add(
        start, to_seconds(pause),
        {record.id, measured, ending_of(record), pause, *record.failure, record.trigger.rule});
  }
}

Json CycleSeries::describe(const Thinned<Column>::Entry& entry) {
  const Column& cycle = entry.event;
  Json row = {{"id", cycle.id},
              {"time", to_seconds(entry.time)},
              {"measured", cycle.measured},
              {"kind", name_of(cycle.kind)},
              {"promoted-in-place", cycle.promoted_in_place.count()},
              {"promoted-so-far", cycle.promoted_so_far.count()}};
  for (const Account account : all_of<Account>()) {
    const Balance& budget = cycle.budgets[account];
    row["budgets"][name_of(account)] = {{"budget", (budget.reserved + budget.borrowed).count()},
                                        {"borrowed", budget.borrowed.count()},
                                        {"copied", budget.copied.count()},
                                        {"wasted", budget.wasted.count()},
                                        {"stranded", budget.stranded.count()},
                                        {"failed", budget.failed_objects}};
  }
  if (cycle.threshold) row["threshold"] = cycle.threshold->count();
  if (cycle.census) {
    for (const Cohort& cohort : cycle.census->cohorts) {
      row["census"] += to_bytes(cohort.words).count();
    }
  }
  return row;
}

Json CycleSeries::describe(const Thinned<FailedCycle>::Entry& entry) {
  const FailedCycle& cycle = entry.event;
  return {{"cycle", cycle.id},
          {"time", to_seconds(entry.time)},
          {"measured", cycle.measured},
          {"ending", cycle.ending},
          {"seconds", to_seconds(cycle.pause)},
          {"request", name_of(cycle.failure.request)},
          {"bytes", cycle.failure.size.count()},
          {"point", name_of(cycle.failure.point)},
          {"cause", name_of(cycle.failure.cause)},
          {"trigger", cycle.trigger}};
}

void CycleSeries::add_to(Json& timeline) {
  timeline["cycle-count"] = columns_.heard();
  timeline["cycles"] = Json::array();
  for (const auto& entry : columns_.entries()) timeline["cycles"] += describe(entry);
  timeline["failure-count"] = failures_.heard();
  timeline["failures"] = Json::array();
  for (const auto& entry : failures_.entries()) timeline["failures"] += describe(entry);
  timeline["failure-causes"] = Json::object();
  for (const FailureCause cause : all_of<FailureCause>()) {
    if (causes_[cause] > 0) timeline["failure-causes"][name_of(cause)] = causes_[cause];
  }
}

}  // namespace evaclab
