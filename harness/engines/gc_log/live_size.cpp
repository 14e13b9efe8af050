#include "harness/engines/gc_log/live_size.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace evaclab::jvm_log {
namespace {

/// A program that keeps this share of what it allocates is building its data.
constexpr double kMostSurvives = 0.75;
/// Shares of what is retained. Dead objects in dense old regions, and the young ones that they
/// hold, are never shown to be garbage.
constexpr double kUnseenGarbage = 0.25;
/// Shenandoah logs no garbage in an old region that has less.
constexpr double kLeftInOld = 0.15;
constexpr double kLeastBuilding = 0.1;
constexpr double kFlat = 0.02;

}  // namespace

void LiveSize::add(const LoggedCycle& cycle) {
  if (cycle.abandoned) return;
  if (cycle.restarts != restarts_ && (cycle.live || cycle.retained)) *this = {};
  if (cycle.live || cycle.retained) restarts_ = cycle.restarts;

  if (cycle.live) {
    if (marked_.size() == kRecent) marked_.erase(marked_.begin());
    marked_.push_back(
        {*cycle.live, cycle.kind == CycleKind::Full ? LiveBasis::Full : LiveBasis::Marking});
    retained_ = std::max(cycle.live, cycle.retained);
    growths_.clear();
    least_ = {cycle.live};
    earlier_.reset();
    old_marking_.reset();
    return;
  }
  if (cycle.unseen_garbage && old_marking_) {
    least_ = {old_marking_->minus_or_zero(*cycle.unseen_garbage)};
  }
  if (cycle.old_garbage) {
    add_old_marking(cycle.retained.value());
  } else if (cycle.kind == CycleKind::Old || cycle.kind == CycleKind::Global) {
    begin_span(cycle.retained);
  } else if (cycle.retained) {
    add_retained(cycle);
  }
}

/// It bounds the live size on both sides, and what was known before decides between the bounds.
void LiveSize::add_old_marking(Bytes retained) {
  const Bytes known = least().value_or(retained);
  forget();
  lower_to(std::clamp(known, retained.scaled(1 - kLeftInOld), retained));
  old_marking_ = retained;
}

void LiveSize::begin_span(std::optional<Bytes> retained) {
  if (least_.back()) marked_.clear();
  earlier_ = least();
  if (least_.front()) std::shift_right(least_.begin(), least_.end(), 1);
  least_.front() = retained;
}

std::optional<Bytes> LiveSize::least() const {
  std::optional<Bytes> least;
  for (const auto& bytes : least_) {
    if (bytes) least = std::min(least.value_or(*bytes), *bytes);
  }
  const bool still_holds =
      earlier_ && least > earlier_ && least <= earlier_->scaled(1 + kUnseenGarbage);
  return still_holds ? earlier_ : least;
}

void LiveSize::add_retained(const LoggedCycle& cycle) {
  const Bytes before = std::exchange(retained_, cycle.retained).value_or(Bytes());
  if (cycle.kind == CycleKind::Young && !cycle.degenerated && cycle.allocated > Bytes()) {
    const Bytes added = cycle.retained->minus_or_zero(before);
    const Growth growth{before.as_double(), cycle.retained->as_double(),
                        cycle.allocated->as_double(),
                        added > cycle.retained->scaled(settled_ ? kUnseenGarbage : kLeastBuilding),
                        cycle.plan.has_value()};
    const bool flat = added < cycle.retained->scaled(kFlat) &&
                      cycle.allocated > cycle.retained->scaled(kLeastBuilding);
    settled_ = flat || (settled_ && !growth.large);
    if (growths_.size() == kRecent) growths_.erase(growths_.begin());
    growths_.push_back(growth);
    if (growths_.size() == kRecent) find_end_of_building();
    if (growth.large && growth.survival() > kMostSurvives) forget();
  } else {
    end_growths();
  }
  lower_to(*cycle.retained);
}

/// Building ended within the first of the cycles if far less survived in those after it. For the
/// rest of that cycle, garbage will have gathered as it did in them, but only among the data that
/// an earlier cycle had promoted.
void LiveSize::find_end_of_building() {
  const Growth& first = growths_.front();
  double steady = 0;
  for (const Growth& later : std::span(growths_).subspan(1))
    steady = std::max(steady, later.survival());
  if (old_marking_ && first.survival() <= kMostSurvives) return;
  if (!first.large || steady > kMostSurvives || first.survival() <= 1.5 * steady) return;
  forget();
  for (const Growth& later : std::span(growths_).subspan(1)) lower_to(Bytes(1).scaled(later.to));
  // It may have gone on a little into the next cycle, which is then the better guide.
  if (first.at_start || (first.survival() > kMostSurvives && !growths_[1].large)) return;
  steady *= first.from / first.to;
  const double built = (first.to - first.from - steady * first.allocated) / (1 - steady);
  lower_to(Bytes(1).scaled(std::clamp(first.from + built, first.from, first.to)));
}

void LiveSize::end_growths() {
  if (growths_.size() == kRecent) growths_.erase(growths_.begin());
  if (growths_.size() > 1) find_end_of_building();
  growths_.clear();
}

void LiveSize::lower_to(Bytes bytes) {
  least_.front() = std::min(least_.front().value_or(bytes), bytes);
}

void LiveSize::forget() {
  marked_.clear();
  least_ = {};
  earlier_.reset();
  old_marking_.reset();
}

std::optional<LiveSize::Estimate> LiveSize::estimate() {
  end_growths();
  if (!marked_.empty()) {
    if (marked_.size() < kRecent || marked_.back().basis == LiveBasis::Full) return marked_.back();
    // One marking's figure rests on several truncated ones.
    std::vector<Estimate> sorted = marked_;
    std::ranges::sort(sorted, {}, &Estimate::bytes);
    return sorted[kRecent / 2];
  }
  const auto bytes = least();
  return bytes ? std::optional(Estimate{*bytes, LiveBasis::Occupancy}) : std::nullopt;
}

}  // namespace evaclab::jvm_log
