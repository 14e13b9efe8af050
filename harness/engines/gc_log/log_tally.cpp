#include "harness/engines/gc_log/log_tally.hpp"

#include <numeric>

#include "harness/engines/gc_log/phrases.hpp"

namespace evaclab::jvm_log {
namespace {

/// Our own logs have the names of plugins' rules, which could be any number.
constexpr std::size_t kMostTriggers = 64;

template <class Total, class Part>
void add_known(std::optional<Total>& total, const std::optional<Part>& part) {
  if (!part) return;
  if (!total) total.emplace();
  if constexpr (std::is_same_v<Total, Duration>) {
    add_time(*total, *part);
  } else {
    *total += *part;
  }
}

}  // namespace

void LogTally::add_step(const LoggedStep& step) {
  PhaseTotal& phase = phases_[step.phase];
  ++phase.count;
  add_time(phase.total, step.length);
  phase.max = std::max(phase.max, step.length);
  if (is_pause(step.phase)) pauses_.record(step.length);
  if (step.heap) peak_ = std::max(peak_, step.heap->before);
}

void LogTally::add_cycle(const LoggedCycle& cycle) {
  degenerated_ += cycle.degenerated ? 1 : 0;
  add_known(paced_, cycle.pacing);
  add_known(cpu_, cycle.cpu);
  add_known(budget_limited_, cycle.limited_by_budget);
  add_known(failed_copies_, cycle.failed_copy);
  add_known(failed_promotions_, cycle.failed_promotion);
  add_known(evacuated_, cycle.evacuated);
  add_known(promoted_, cycle.promoted);
  // Copies that no budget bounded cannot be set against the sum of the others' budgets.
  if (cycle.plan && (cycle.plan->budget || !cycle.plan->live[Account::Old])) add_plan(*cycle.plan);
  if (cycle.census) add_census(*cycle.census);
  if (cycle.tenuring_threshold) {
    threshold_sum_ += *cycle.tenuring_threshold;
    ++thresholds_;
  }
  if (cycle.abandoned) return;
  ++cycles_[cycle.kind];
  if (cycle.heap) add_occupancy(*cycle.heap);
  if (!cycle.trigger.empty()) {
    ++triggers_[triggers_.size() < kMostTriggers ? cycle.trigger : "other"];
  }
}

void LogTally::add_plan(const LoggedPlan& plan) {
  BudgetTotal& total = budgets_ ? *budgets_ : budgets_.emplace();
  ++total.cycles;
  add_known(total.budget, plan.budget);
  total.immediate_garbage += plan.immediate_garbage;
  total.garbage += plan.garbage;
  for (const Account account : all_of<Account>()) {
    if (plan.live[account]) total.live[account] += *plan.live[account];
  }
  add_known(total.promoted_in_place, plan.promoted_in_place);
}

void LogTally::add_census(const LoggedCensus& census) {
  ++censuses_;
  for (std::size_t age = 0; age < census.size(); ++age) {
    cohorts_[age].bytes += census[age].bytes.as_double();
    if (!census[age].before) continue;
    cohorts_[age].before += census[age].before->as_double();
    cohorts_[age].survived += std::min(census[age].bytes, *census[age].before).as_double();
  }
}

void LogTally::add_occupancy(const HeapChange& change) {
  peak_ = std::max({peak_, change.before, change.after});
  least_after_ = std::min(least_after_.value_or(change.after), change.after);
  sum_after_ += change.after.as_double();
  ++afters_;
}

void LogTally::add_stretch(const Stretch& stretch, double share) {
  (stretch.bytes ? seen_seconds_ : hidden_seconds_) +=
      share * to_seconds(stretch.end - stretch.start);
  if (stretch.bytes) allocated_ = allocated_.value_or(0) + share * *stretch.bytes;
}

void LogTally::add_stall(Duration length) {
  add_time(stalled_, length);
  longest_stall_ = std::max(longest_stall_, {length});
}

/// The program is taken to allocate as fast where copies hide it as elsewhere.
std::optional<double> LogTally::allocated() const {
  if (!allocated_ || (hidden_seconds_ > 0 && seen_seconds_ == 0)) return std::nullopt;
  const double scale = hidden_seconds_ > 0 ? 1 + hidden_seconds_ / seen_seconds_ : 1;
  return std::round(std::max(*allocated_, 0.0) * scale);
}

std::uint64_t LogTally::cycles() const {
  return std::accumulate(cycles_.values.begin(), cycles_.values.end(), std::uint64_t{0});
}

std::uint64_t LogTally::cycles_by(Text trigger) const {
  const auto found = triggers_.find(trigger);
  return found == triggers_.end() ? 0 : found->second;
}

Metrics LogTally::metrics(const Shown& shown) const {
  using namespace metric;
  Metrics all;
  if (shown.pauses) {
    Duration total{};
    for (const LoggedPhase phase : all_of<LoggedPhase>()) {
      if (is_pause(phase)) add_time(total, phases_[phase].total);
    }
    all.set(kPauseCount, pauses_.count());
    all.set(kPauseTotal, total);
    all.set_percentiles(Sampled::Pauses, pauses_);
    if (pauses_.count() > 0) all.set(kPauseMax, pauses_.max());
  }
  all.set(kSafepointMax, longest_safepoint_);
  if (shown.stalls) all.set(kStallTotal, stalled_);
  all.set(kStallMax, longest_stall_);
  all.set(kPacingTotal, paced_);
  all.set(kGcCpu, cpu_);

  for (const CycleKind kind : all_of<CycleKind>()) {
    if (kind != CycleKind::Mixed || shown.mixed_cycles) all.set(cycles_of(kind), cycles_[kind]);
  }
  all.set(kDegeneratedCycles, degenerated_);
  all.set(kBudgetLimitedCycles, budget_limited_);
  if (shown.failed_allocations) all.set(kAllocationFailures, failed_allocations_);
  all.set(kEvacuationFailures, failed_copies_);
  all.set(kPromotionFailures, failed_promotions_);

  const double seconds = seen_seconds_ + hidden_seconds_;
  if (const auto bytes = allocated(); bytes && (shown.time || hidden_seconds_ == 0)) {
    all.set(kAllocated, *bytes);
    if (shown.time && seconds > 0) all.set(kAllocationRate, *bytes / seconds);
  }
  all.set(kEvacuated, evacuated_);
  all.set(kPromoted, promoted_);
  if (thresholds_ > 0) all.set(kTenuringMean, threshold_sum_ / Age(thresholds_));
  return all;
}

void LogTally::describe(LogFindings& findings) const {
  findings.triggers.entries.assign(triggers_.begin(), triggers_.end());
  std::ranges::stable_sort(findings.triggers.entries, std::greater(),
                           [](const auto& entry) { return entry.second; });
  for (const LoggedPhase phase : all_of<LoggedPhase>()) {
    if (phases_[phase].count > 0) findings.phases[phase] = phases_[phase];
  }
  if (least_after_) {
    findings.occupancy = {peak_, *least_after_,
                          Bytes(1).scaled(sum_after_ / static_cast<double>(afters_))};
  }
  for (std::size_t age = 1; age < cohorts_.size(); ++age) {
    const CohortSum& sum = cohorts_[age];
    if (sum.bytes + sum.before == 0) continue;
    findings.ages.push_back(
        {Age(age), Bytes(1).scaled(sum.bytes / static_cast<double>(censuses_))});
    if (sum.before > 0) findings.ages.back().mortality = 1 - sum.survived / sum.before;
  }
  findings.budgets = budgets_;
}

}  // namespace evaclab::jvm_log
