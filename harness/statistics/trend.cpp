#include "harness/statistics/trend.hpp"

#include <algorithm>
#include <functional>

namespace evaclab {
namespace {

constexpr std::size_t kFloors = 5;
/// The least share of its early pace that growth keeps, if it is not levelling off.
constexpr double kSustainedPace = 0.5;

double pace(TrendPoint from, TrendPoint to) {
  return (to.value - from.value) / (to.seconds - from.seconds);
}

}  // namespace

std::vector<TrendPoint> floors_of(std::span<const TrendPoint> series) {
  if (series.size() < kFloors) return {};
  const auto settled = series.subspan(series.size() / (kFloors + 1));
  std::vector<TrendPoint> floors;
  for (std::size_t stretch = 0; stretch < kFloors; ++stretch) {
    const std::size_t begin = settled.size() * stretch / kFloors;
    const std::size_t end = settled.size() * (stretch + 1) / kFloors;
    floors.push_back(std::ranges::min(settled.subspan(begin, end - begin), {}, &TrendPoint::value));
  }
  return floors;
}

bool drifts(std::span<const TrendPoint> floors, DriftTolerance tolerance) {
  if (floors.empty()) return false;
  const TrendPoint first = floors.front();
  const TrendPoint middle = floors[floors.size() / 2];
  const TrendPoint last = floors.back();
  const bool always_rises =
      std::ranges::adjacent_find(floors, std::greater_equal(), &TrendPoint::value) == floors.end();
  return always_rises &&
         last.value - first.value > std::max(tolerance.amount, tolerance.share * first.value) &&
         pace(middle, last) >= kSustainedPace * pace(first, middle);
}

}  // namespace evaclab
