#include <algorithm>
#include <limits>

#include "policies/built_in.hpp"
#include "policies/old_outlook.hpp"
#include "policies/tenuring/lifetimes.hpp"
#include "policies/tunable.hpp"

namespace evaclab {
namespace {

constexpr Tunable<double> kWorthAChange{
    "worth-a-change", 0.98, 0.5, 1,
    "Another age must promise at most this share of the present one's cost, since changing has a "
    "cost of its own."};
constexpr Tunable<double> kHopedSurvival{
    "hoped-survival", 0.25, 0, 1,
    "The survival presumed at the first age that has not been seen lately. The rule tries that age "
    "if such luck would pay; with 1 it has no reason to."};
/// Survivors that fit in one smallest LAB are not worth following further.
constexpr Bytes kNegligible = 2_KiB;

/// Tenures at the age that makes cycles cheapest in the long run: each further young cycle traces
/// a survivor and may copy it again, whereas once promoted it burdens old when it dies.
class CostTenuring final : public TenuringPolicy {
 public:
  explicit CostTenuring(const PolicyContext& context)
      : settings_(context.settings), old_(context.settings) {}

  void observe(const CycleRecord& cycle) override;
  Age initial_threshold() const override { return settings_.min_tenuring_age; }
  Age threshold(const TenuringSnapshot& snapshot) const override;

 private:
  /// Cycles that copy often alternate with cycles that do not, and the threshold should not.
  static constexpr double kSlowly = 0.1;

  /// What becomes of one cycle's survivors, which in a steady state is also one cycle's work.
  struct Career {
    /// CPU seconds.
    double tracing = 0;
    double copying = 0;
    /// Summed over its cycles.
    Bytes in_young;
    /// With the garbage that a region promoted in place takes along.
    Bytes promoted;
  };

  void learn_costs(const CycleRecord& cycle);
  void learn_later_deaths(const CycleRecord& cycle);
  Career career_under(Age threshold) const;
  /// In CPU seconds a cycle.
  double cost_of(const Career& career) const;

  PolicySettings settings_;
  Lifetimes lifetimes_;
  OldOutlook old_;

  /// CPU seconds for a byte's worth of work.
  DecayedAverage trace_cost_{kSlowly};
  DecayedAverage copy_cost_{kSlowly};

  /// Old's live bytes at its latest marking, and what has been promoted since.
  Bytes old_live_;
  Bytes promoted_;
  DecayedAverage later_deaths_;
};

void CostTenuring::observe(const CycleRecord& cycle) {
  if (cycle.abandoned) return;
  lifetimes_.observe(cycle);
  old_.observe(cycle);
  if (cycle.tenuring_threshold) learn_costs(cycle);
  if (marked_old(cycle)) learn_later_deaths(cycle);
  promoted_ += cycle.promoted();
}

void CostTenuring::learn_costs(const CycleRecord& cycle) {
  const double work = work_per_byte(cycle.marked_by_age.from(Age(0)));
  const Bytes marked = cycle.marked[Generation::Young];
  if (cycle.kind == CycleKind::Young && marked >= kMeasurable) {
    trace_cost_.add(to_seconds(tracing_cpu(cycle)) / (marked.as_double() * work));
  }
  const Bytes copied = cycle.evacuated();
  if (cycle.collected_live[Generation::Old].is_zero() && copied >= kMeasurable) {
    copy_cost_.add(to_seconds(cycle.phase_cpu[Phase::Evacuate]) / (copied.as_double() * work));
  }
}

void CostTenuring::learn_later_deaths(const CycleRecord& cycle) {
  const Bytes live = cycle.marked[Generation::Old];
  // What the first marking finds is the program's start-up, which says little about the rest.
  if (!old_live_.is_zero() && promoted_ >= kMeasurable) {
    later_deaths_.add(std::min(1.0, (old_live_ + promoted_).minus_or_zero(live) / promoted_));
  }
  old_live_ = live;
  promoted_ = Bytes();
}

/// Follows the planner's rules. Objects come of age unnoticed in a region too dense to be
/// collected, and then wait until the region has come of age itself.
CostTenuring::Career CostTenuring::career_under(Age threshold) const {
  Career career;
  Bytes alive = lifetimes_.newborn();
  Bytes occupied;
  Age region_age;
  LifeStage stage;
  bool hoped = false;
  for (Age age; alive >= kNegligible; age += Age(1)) {
    const std::optional<LifeStage> seen = lifetimes_.stage(age);
    const bool hopes = !seen && !hoped && age <= threshold;
    hoped = hoped || hopes;
    stage = seen.value_or(LifeStage{hopes ? kHopedSurvival.in(settings_) : 1, stage.work_per_byte});
    alive = alive.scaled(stage.survival);
    const double work = alive.as_double() * stage.work_per_byte;
    career.tracing += work * trace_cost_.mean();

    const bool aged = region_age >= threshold;
    const Percent sparse =
        aged ? settings_.old_garbage_threshold : settings_.garbage_threshold_in_force();
    const bool copied = age.is_zero() || occupied - alive > sparse.of(occupied);
    region_age = copied ? Age() : region_age + Age(1);
    if (copied) {
      career.copying += work * copy_cost_.mean();
      occupied = alive;
    }
    if (alive < kNegligible) break;
    if (aged || (copied && age >= threshold)) {
      career.promoted = occupied;
      break;
    }
    career.in_young += occupied;
  }
  return career;
}

double CostTenuring::cost_of(const Career& career) const {
  // What is dead by the next cycle was merely in use, so a cycle finds as much whenever it comes.
  const LifeStage newborn = lifetimes_.stage(Age(0)).value_or(LifeStage());
  const LifeStage next = lifetimes_.stage(Age(1)).value_or(newborn);
  const double work_in_use =
      lifetimes_.newborn().as_double() *
      std::max(0.0, newborn.work_per_byte - next.survival * next.work_per_byte);
  const double each_cycle = career.tracing + work_in_use * copy_cost_.mean();

  // Cycles come sooner by the share of the spare space that the survivors hold.
  const double crowding = each_cycle * (career.in_young / old_.spare());
  const Bytes garbage = career.promoted.scaled(later_deaths_.empty() ? 1 : later_deaths_.mean());
  return career.tracing + career.copying + crowding + old_.burden(garbage, each_cycle);
}

Age CostTenuring::threshold(const TenuringSnapshot& snapshot) const {
  Age best = settings_.min_tenuring_age;
  if (trace_cost_.empty()) return best;
  double least = std::numeric_limits<double>::max();
  for (Age age = best; age <= std::min(settings_.max_tenuring_age, kOldestAge); age += Age(1)) {
    const Career career = career_under(age);
    const double cost =
        cost_of(career) * (age == snapshot.previous_threshold ? kWorthAChange.in(settings_) : 1);
    // Of equals the higher wins: it is the safer if cycles come a little sooner.
    if (cost <= least) {
      best = age;
      least = cost;
    }
    if (career.promoted.is_zero()) break;
  }
  return best;
}

}  // namespace

void add_cost_tenuring(PolicyRegistry& registry) {
  registry.add<CostTenuring>({built_in::kCostTenuring,
                              "The age at which a surviving byte costs the least CPU.",
                              declare(OldOutlook::parameters(), kWorthAChange, kHopedSurvival)});
}

}  // namespace evaclab
