#include "harness/experiments/soak/drift.hpp"

#include "harness/statistics/trend.hpp"

namespace evaclab {
namespace {

struct DriftRule {
  DriftTolerance tolerance;
  /// Pauses are of several kinds, so a stretch needs many for its floor to mean anything.
  std::size_t fewest_samples = 0;
};

constexpr EnumMap<Watched, DriftRule> kDriftRules{{{
    {{.share = 0.05, .amount = (256_KiB).as_double()}},
    {{.share = 0.1, .amount = (2_MiB).as_double()}},
    {{.share = 1, .amount = 1e-3}, 48},
}}};

}  // namespace

std::vector<Drift> drift_of(const std::map<Watched, Curve>& series) {
  std::vector<Drift> judged;
  for (const auto& [watched, curve] : series) {
    std::vector<TrendPoint> samples;
    for (const auto& [seconds, value] : curve) samples.push_back({seconds, value});
    // The last sample of native memory is taken after the workload's threads have freed theirs.
    if (watched == Watched::Native && !samples.empty()) samples.pop_back();
    const std::vector<TrendPoint> floors = floors_of(samples);
    if (floors.empty() || samples.size() < kDriftRules[watched].fewest_samples) continue;
    judged.push_back({watched, drifts(floors, kDriftRules[watched].tolerance), floors.front().value,
                      floors.back().value});
    for (const auto& [seconds, value] : floors) judged.back().points.emplace_back(seconds, value);
  }
  return judged;
}

}  // namespace evaclab
