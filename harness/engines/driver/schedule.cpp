#include "harness/engines/driver/schedule.hpp"

#include <cmath>

namespace evaclab {
namespace {

/// The first number in [from, limit) for which `holds` is false, or `limit`. Once false, it stays
/// so.
std::uint64_t end_of_run(std::uint64_t from, std::uint64_t limit, const auto& holds) {
  for (std::uint64_t step = 1; step > 0;) {
    if (step <= limit - from && holds(from + step - 1)) {
      from += step;
      step *= 2;
    } else {
      step /= 2;
    }
  }
  return from;
}

}  // namespace

Duration Schedule::in_whole_turns(Duration time) const {
  const double turn = nanoseconds_apart_ * static_cast<double>(stride_);
  const double turns = std::ceil(static_cast<double>(time.count()) / turn);
  return Duration(std::llround(std::min(turns * turn, kNeverNanoseconds)));
}

std::vector<Missed> Schedule::backlog(Duration cutoff, Duration now, std::uint64_t most) const {
  const auto wait_of = [&](std::uint64_t step) { return now - ahead(step).scheduled; };
  const std::uint64_t waiting = end_of_run(
      0, most, [&](std::uint64_t step) { return ahead(step).scheduled < std::min(cutoff, now); });

  std::vector<Missed> waits;
  for (std::uint64_t first = 0; first < waiting;) {
    const std::size_t bucket = Histogram::index_of(wait_of(first));
    const std::uint64_t end = end_of_run(first, waiting, [&](std::uint64_t step) {
      return Histogram::index_of(wait_of(step)) == bucket;
    });
    waits.push_back({wait_of(first), end - first});
    first = end;
  }
  return waits;
}

}  // namespace evaclab
