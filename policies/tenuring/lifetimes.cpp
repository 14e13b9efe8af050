#include "policies/tenuring/lifetimes.hpp"

#include <algorithm>

namespace evaclab {
namespace {

/// Visiting an object takes about as long as copying this much.
constexpr Bytes kWorkOfAnObject{256};
/// Less than this may be a single object, whose fate is no rate.
constexpr Words kSmallestSample{256};
/// If this much less survives than used to, the program has finished building something.
constexpr double kNewPhase = 0.25;

}  // namespace

double work_per_byte(const Cohort& cohort) {
  return 1 + kWorkOfAnObject * cohort.objects / never_zero(to_bytes(cohort.words));
}

void Lifetimes::observe(const CycleRecord& cycle) {
  // A full cycle tenures whatever the age, so the next census cannot be compared with the last.
  if (cycle.kind == CycleKind::Full) census_ = {};
  if (!cycle.tenuring_threshold) return;
  const Census& census = cycle.marked_by_age;
  const Bytes free = cycle.after.region_size * empty_regions(cycle.after);
  const double newborn = to_bytes(census[Age(0)]).as_double();
  const double interval = cycle.before.allocated.minus_or_zero(clock_.front()).as_double();
  if (newborn * interval_.mean() < kNewPhase * newborn_.mean() * interval) {
    const auto clock = clock_;
    *this = {};
    clock_ = clock;
  }
  std::shift_right(clock_.begin(), clock_.end(), 1);
  clock_.front() = std::max(clock_.front(), cycle.before.allocated);
  interval_.add(interval);
  free_.add(free.as_double());
  newborn_.add(newborn);
  newborn_work_.add(newborn * work_per_byte(census.at(Age(0))));

  learn(census);
  forecast(free);
  census_ = census;
  threshold_ = *cycle.tenuring_threshold;
  promoted_ = to_words(cycle.promoted());
}

void Lifetimes::learn(const Census& census) {
  table_.tick();
  for (Age age{1}; age <= std::min(threshold_, kOldestAge); age += Age(1)) {
    learn(age, census_[age - Age(1)], census.at(age));
  }
  // Cohorts that are due shrink by promotion too. Where most stayed, they show one more age.
  const Words stayed = census_.from(threshold_).words.minus_or_zero(promoted_);
  if (threshold_ < kOldestAge && stayed > census_[threshold_] / 2) {
    learn(threshold_ + Age(1), stayed, census.from(threshold_ + Age(1)));
  }
}

void Lifetimes::learn(Age age, Words before, const Cohort& after) {
  if (before < kSmallestSample) return;
  // A cohort was born between two censuses, on average midway.
  const Bytes birth = (clock_[age.count()] + clock_[age.count() + 1]) / 2;
  table_.record({clock_[1] - birth, clock_[0] - birth},
                {std::min(1.0, after.words / before), work_per_byte(after)});
}

void Lifetimes::forecast(Bytes free) {
  stages_.front() = {.work_per_byte = newborn_work_.mean() / never_zero(newborn_.mean())};
  // Collecting old lengthens the interval at once, long before its average shows that.
  const Bytes interval = free.scaled(interval_.mean() / never_zero(free_.mean()));
  for (Age age{1}; age <= kOldestAge; age += Age(1)) {
    // At its first census a cohort is half an interval old.
    const Bytes end = interval * age.count() + interval / 2;
    stages_[age.count()] = table_.look_up({end - interval, end});
  }
}

}  // namespace evaclab
