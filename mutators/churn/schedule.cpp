#include "mutators/churn/schedule.hpp"

#include <cmath>

namespace evaclab::churn {
namespace {

Duration scaled(Duration time, double factor) { return from_seconds(to_seconds(time) * factor); }

Duration after_step(Duration work, Duration idle_time, double idle_level) {
  const Duration idle_work = scaled(idle_time, idle_level);
  return work < idle_work ? scaled(work, 1 / idle_level) : idle_time + work - idle_work;
}

Duration on_square_wave(Duration work, Duration period, double idle_level) {
  const Duration idle_time = period / 2;
  const Duration work_per_period = scaled(idle_time, idle_level) + period - idle_time;
  return work / work_per_period * period +
         after_step(work % work_per_period, idle_time, idle_level);
}

Duration on_ramp(Duration work, Duration period, double idle_level) {
  const Duration ramp_work = scaled(period, (1 + idle_level) / 2);
  if (work >= ramp_work) return period + work - ramp_work;
  const double rise = 1 - idle_level;
  const double level =
      std::sqrt(idle_level * idle_level + 2 * rise * to_seconds(work) / to_seconds(period));
  return scaled(period, (level - idle_level) / rise);
}

}  // namespace

Duration Schedule::when(Duration steady) const {
  switch (pattern) {
    case Pattern::Step:
      return after_step(steady, period, idle_level);
    case Pattern::Square:
      return on_square_wave(steady, period, idle_level);
    case Pattern::Ramp:
      return on_ramp(steady, period, idle_level);
    case Pattern::Steady:
      break;
  }
  return steady;
}

}  // namespace evaclab::churn
