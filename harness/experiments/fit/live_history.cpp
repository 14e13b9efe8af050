#include "harness/experiments/fit/live_history.hpp"

#include <algorithm>

namespace evaclab::fit {
namespace {

/// Follows the points at which a cycle has marked all that there is.
class LiveTrack {
 public:
  explicit LiveTrack(const LogHistory& history)
      : history_(history), old_is_empty_(history.from_start && history.is_shenandoah()) {
    if (history.from_start) points_.emplace_back(0, 0);
  }

  void add(const LoggedCycle& cycle) {
    if (cycle.unseen_garbage && after_old_marking_) {
      points_.back().second =
          std::max(points_.back().second - cycle.unseen_garbage->as_double(), 0.0);
    }
    if (cycle.live) {
      mark(cycle, *cycle.live);
    } else if (cycle.old_garbage || (old_is_empty_ && cycle.retained && cycle.plan)) {
      mark(cycle, cycle.retained.value());
    }
    promoted_ += cycle.promoted.value_or(Bytes()).as_double();
    old_is_empty_ = old_is_empty_ && cycle.used_after[Generation::Old] == Bytes();
  }

  Curve finish() && {
    const LoggedCycle& last = history_.cycles.back();
    if (markings_ == 0) {
      // All that is known then is the estimate for the whole log.
      if (!history_.live) return {};
      if (!history_.from_start) return {{0, history_.live->as_double()}};
      const auto built = std::ranges::find_if(history_.cycles, [&](const LoggedCycle& cycle) {
        return cycle.retained >= history_.live || &cycle == &last;
      });
      append(built->end, history_.live->as_double());
    } else if (last.retained) {
      // Since the last marking, promotion has added to the live size as it did before it.
      append(last.end,
             std::min(points_.back().second + kept_share_ * promoted_, last.retained->as_double()));
    }
    // Before the first marking, no more can have been live than was retained.
    const LoggedCycle& first = history_.cycles.front();
    if (first.retained && points_[0].first > 0 && first.retained->as_double() < points_[0].second) {
      points_.emplace(points_.begin(), 0, first.retained->as_double());
    }
    return std::move(points_);
  }

 private:
  void mark(const LoggedCycle& cycle, Bytes live) {
    const double before = points_.empty() ? live.as_double() : points_.back().second;
    kept_share_ = promoted_ > 0 ? std::clamp((live.as_double() - before) / promoted_, 0.0, 1.0) : 0;
    promoted_ = 0;
    after_old_marking_ = cycle.old_garbage.has_value();
    if (!old_is_empty_ || cycle.live) ++markings_;
    append(cycle.start, live.as_double());
  }

  void append(Instant time, double bytes) {
    const double earliest = points_.empty() ? 0 : points_.back().first;
    points_.emplace_back(std::max(to_seconds(time - history_.start), earliest), bytes);
  }

  const LogHistory& history_;
  /// A young marking is then one of the whole heap.
  bool old_is_empty_;
  bool after_old_marking_ = false;
  unsigned markings_ = 0;
  /// Since the latest point.
  double promoted_ = 0;
  double kept_share_ = 0;
  Curve points_;
};

}  // namespace

Curve live_over_time(const LogHistory& history) {
  LiveTrack track(history);
  for (const LoggedCycle& cycle : history.cycles) {
    if (!cycle.abandoned) track.add(cycle);
  }
  return std::move(track).finish();
}

double height_at(const Curve& curve, double x) {
  const auto next = std::ranges::upper_bound(curve, x, {}, &Curve::value_type::first);
  if (next == curve.begin()) return next->second;
  const auto& [left, height] = *std::prev(next);
  if (next == curve.end()) return height;
  return height + (next->second - height) * (x - left) / (next->first - left);
}

}  // namespace evaclab::fit
