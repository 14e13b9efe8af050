#include "policies/old_outlook.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "policies/idleness.hpp"
#include "policies/tunable.hpp"

namespace evaclab {
namespace {

constexpr Tunable<unsigned> kOldLag{
    "old-lag",
    2,
    0,
    20,
    "Cycles of promotion that pass between the decision to mark old and the space that it yields.",
    idle::without_generations};
constexpr Tunable<double> kOldWorkToMarking{"old-work-factor",
                                            1.6,
                                            0.1,
                                            10,
                                            "The cost of marking old and then updating it, against "
                                            "marking alone. More collects old less often.",
                                            idle::without_generations};
/// The same with the copying, until a whole collection has been measured.
constexpr double kFirstGuessOfWorkToMarking = 3;

/// A marking of less than one part in this many of old says little about the cost of marking old.
constexpr unsigned kTellingMarkingsInOld = 4;
/// Garbage that a marking found and had no budget for counts as growth at this discount. In full it
/// would call for another marking at once; not at all, it would stay until old had grown again.
constexpr unsigned kLeftGarbageDiscount = 2;

/// Once garbage has taken this share of the spare space, it exceeds what is free and old is due.
constexpr double kMostTaken = 0.5;

/// The CPU seconds of a concurrent cycle that went into old's objects. Phases are not timed by
/// generation, so tracing is split by the bytes traced, and copying by the bytes copied.
double spent_on_old(const CycleRecord& cycle) {
  if (cycle.kind == CycleKind::Young) return 0;
  const Bytes old = cycle.before.old.used;
  Duration tracing = cycle.phase_cpu[Phase::UpdateRefs] + cycle.phase_cpu[Phase::Scrub];
  if (marked_old(cycle)) tracing += cycle.phase_cpu[Phase::Mark];
  return to_seconds(tracing) * (old / never_zero(old + cycle.marked[Generation::Young])) +
         to_seconds(cycle.phase_cpu[Phase::Evacuate]) *
             (cycle.budgets[Account::Old].copied / never_zero(cycle.evacuated()));
}

}  // namespace

std::vector<PolicyParameter> OldOutlook::parameters() {
  return declare({}, kOldLag, kOldWorkToMarking);
}

OldOutlook::OldOutlook(const PolicySettings& settings)
    : lag_(kOldLag.in(settings)), work_to_marking_(kOldWorkToMarking.in(settings)) {}

void OldOutlook::observe(const CycleRecord& cycle) {
  if (cycle.abandoned) return;
  if (cycle.kind != CycleKind::Full) learn_costs(cycle);
  in_old_ = cycle.after.old.used;
  if (cycle.kind != CycleKind::Old) free_ = cycle.after.region_size * empty_regions(cycle.after);

  if (marked_old(cycle)) {
    growth_ = garbage_left(cycle, Generation::Old) / kLeftGarbageDiscount;
    crowding_cost_ = 0;
  } else {
    // Cycles come as often as the free space is small, so without the growth this share of them
    // would not have run.
    crowding_cost_ += to_seconds(tracing_cpu(cycle)) * (growth_ / spare());
  }
  if (cycle.kind == CycleKind::Old) return;
  // What more than doubles old at once is a new live set, not garbage in the making.
  const bool fresh = cycle.kind == CycleKind::Full || cycle.promoted() > cycle.before.old.used;
  latest_growth_ = fresh ? Bytes() : cycle.promoted() + cycle.garbage_promoted_in_place;
  growth_ += latest_growth_;
}

void OldOutlook::learn_costs(const CycleRecord& cycle) {
  const Bytes marked = cycle.marked[Generation::Young] + cycle.marked[Generation::Old];
  if (marked_old(cycle) || marked > in_old_ / kTellingMarkingsInOld) {
    marking_seconds_.add(to_seconds(cycle.phase_cpu[Phase::Mark]));
    marked_bytes_.add(marked.as_double());
  }
  if (marked_old(cycle)) previous_collection_ = std::exchange(latest_collection_, 0);
  latest_collection_ += spent_on_old(cycle);
}

// Rent or buy: to pay once the rent has come to the price never costs over twice the best.
bool OldOutlook::is_due() const {
  return !in_old_.is_zero() && (growth_ + latest_growth_ * lag_ > free_ ||
                                crowding_cost_ > marking_cost() * work_to_marking_);
}

double OldOutlook::marking_cost() const {
  return marking_seconds_.mean() * in_old_.as_double() / never_zero(marked_bytes_.mean());
}

double OldOutlook::collection_cost() const {
  const double measured = std::max(latest_collection_, previous_collection_);
  return std::max(
      measured,
      marking_cost() * (previous_collection_ > 0 ? work_to_marking_ : kFirstGuessOfWorkToMarking));
}

double OldOutlook::burden(Bytes garbage, double cycle_cost) const {
  if (garbage.is_zero() || marking_cost() == 0) return 0;
  // Each cycle's garbage takes `share` of the spare space, so after n cycles crowding has cost
  // cycle_cost * share * n^2 / 2. `is_due` waits until that equals old's work; then n * share is
  // `taken`.
  const double share = garbage / spare();
  const double taken =
      std::min(kMostTaken, std::sqrt(2 * share * marking_cost() * work_to_marking_ / cycle_cost));
  // One collection serves taken / share cycles. Meanwhile garbage holds taken / 2 on average, so
  // there are 1 / (1 - taken / 2) - 1 more young cycles for each.
  return collection_cost() * share / taken + cycle_cost * taken / (2 - taken);
}

}  // namespace evaclab
