#include "policies/old_outlook.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace evaclab {
namespace {

/// Cycles of promotion that pass between the decision to mark old and the space that it yields.
constexpr unsigned kOldLag = 2;
/// Marking old and then updating it, against marking alone.
constexpr double kOldWorkToMarking = 1.6;
/// The same with the copying, until a whole collection has been measured.
constexpr double kFirstGuessOfWorkToMarking = 3;

/// Once garbage has taken this share of the spare space, it exceeds what is free and old is due.
constexpr double kMostTaken = 0.5;

/// The CPU seconds of a concurrent cycle that went into old's objects.
double spent_on_old(const CycleRecord& cycle) {
  if (cycle.kind == CycleKind::Young) return 0;
  const Bytes old = cycle.before.old.used;
  Duration tracing = cycle.phase_cpu[Phase::UpdateRefs] + cycle.phase_cpu[Phase::Scrub];
  if (marked_old(cycle)) tracing += cycle.phase_cpu[Phase::Mark];
  return to_seconds(tracing) * (old / (old + cycle.marked[Generation::Young] + Bytes(1))) +
         to_seconds(cycle.phase_cpu[Phase::Evacuate]) *
             (cycle.budgets[Account::Old].copied / (cycle.evacuated() + Bytes(1)));
}

}  // namespace

void OldOutlook::observe(const CycleRecord& cycle) {
  if (cycle.abandoned) return;
  if (cycle.kind != CycleKind::Full) learn_costs(cycle);
  in_old_ = cycle.after.old.used;
  if (cycle.kind != CycleKind::Old) free_ = cycle.after.region_size * empty_regions(cycle.after);

  if (marked_old(cycle)) {
    growth_ = garbage_left(cycle, Generation::Old) / 2;
    crowding_cost_ = 0;
  } else {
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
  // A small young generation says little about a large old one.
  if (marked_old(cycle) || marked > in_old_ / 4) {
    marking_seconds_.add(to_seconds(cycle.phase_cpu[Phase::Mark]));
    marked_bytes_.add(marked.as_double());
  }
  if (marked_old(cycle)) previous_collection_ = std::exchange(latest_collection_, 0);
  latest_collection_ += spent_on_old(cycle);
}

bool OldOutlook::is_due() const {
  return !in_old_.is_zero() && (growth_ + latest_growth_ * kOldLag > free_ ||
                                crowding_cost_ > marking_cost() * kOldWorkToMarking);
}

double OldOutlook::marking_cost() const {
  return marking_seconds_.mean() * in_old_.as_double() / (marked_bytes_.mean() + 1);
}

double OldOutlook::collection_cost() const {
  const double measured = std::max(latest_collection_, previous_collection_);
  return std::max(
      measured,
      marking_cost() * (previous_collection_ > 0 ? kOldWorkToMarking : kFirstGuessOfWorkToMarking));
}

double OldOutlook::burden(Bytes garbage, double cycle_cost) const {
  if (garbage.is_zero() || marking_cost() == 0) return 0;
  // Old is collected when the garbage has taken `taken` of the spare space, as `is_due` decides.
  const double share = garbage / spare();
  const double taken =
      std::min(kMostTaken, std::sqrt(2 * share * marking_cost() * kOldWorkToMarking / cycle_cost));
  // Meanwhile it holds half of that on average, and young cycles come that much sooner.
  return collection_cost() * share / taken + cycle_cost * taken / (2 - taken);
}

}  // namespace evaclab
