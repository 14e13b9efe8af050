#include "harness/statistics/effect.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "harness/statistics/summary.hpp"

namespace evaclab {
namespace {

bool is_inside_margin(const Effect& effect, double margin) {
  if (effect.scale == Scale::Ratio) {
    return effect.size.low >= 1 / (1 + margin) && effect.size.high <= 1 + margin;
  }
  return std::max(-effect.size.low, effect.size.high) <= margin * std::abs(effect.baseline_mean);
}

}  // namespace

Effect measure_effect(std::span<const Pair> pairs, Scale wanted) {
  const auto is_positive = [](const Pair& pair) { return pair.baseline > 0 && pair.arm > 0; };
  const bool ratio = wanted == Scale::Ratio && std::ranges::all_of(pairs, is_positive);

  std::vector<double> baselines;
  std::vector<double> arms;
  std::vector<double> differences;
  for (const auto& [baseline, arm] : pairs) {
    baselines.push_back(baseline);
    arms.push_back(arm);
    differences.push_back(ratio ? std::log(arm / baseline) : arm - baseline);
  }
  const auto [p, shift] = sign_flip_test(differences);
  if (!ratio) return {Scale::Difference, p, shift, mean_of(baselines), mean_of(arms)};
  const Estimate factor{std::exp(shift.value), std::exp(shift.low), std::exp(shift.high)};
  return {Scale::Ratio, p, factor, geometric_mean_of(baselines), geometric_mean_of(arms)};
}

Verdict judge(const Effect& effect, Better better, double margin) {
  if (is_inside_margin(effect, margin)) return Verdict::Equivalent;
  if (effect.p > kSignificance) return Verdict::Inconclusive;
  return effect.is_increase() == (better == Better::Higher) ? Verdict::Better : Verdict::Worse;
}

}  // namespace evaclab
