#pragma once

#include <span>
#include <vector>

namespace evaclab {

struct TrendPoint {
  double seconds = 0;
  double value = 0;
};

/// Growth counts as drift only if it exceeds both.
struct DriftTolerance {
  /// Of the first floor.
  double share = 0;
  double amount = 0;
};

/// The lowest sample in each of the last five sixths of a series; the first sixth may still be
/// warming up. Noise, such as a busy machine or floating garbage, only ever adds to a sample, so
/// the lowest of a stretch is its true level. Empty with fewer than five samples.
std::vector<TrendPoint> floors_of(std::span<const TrendPoint> series);

/// Each floor is above the last, by more than the tolerance in all, and they are not levelling off.
bool drifts(std::span<const TrendPoint> floors, DriftTolerance tolerance);

}  // namespace evaclab
