#pragma once

#include <span>

#include "harness/statistics/sign_flip.hpp"
#include "heap/base/enums.hpp"

namespace evaclab {

enum class Better { Lower, Higher, Neither };
constexpr auto names_of(Better /*tag*/) { return enum_names("lower", "higher", "neither"); }

/// An arm over its baseline, or an arm minus its baseline.
enum class Scale { Ratio, Difference };
constexpr auto names_of(Scale /*tag*/) { return enum_names("ratio", "difference"); }

enum class Verdict { Better, Worse, Equivalent, Inconclusive };
constexpr auto names_of(Verdict /*tag*/) {
  return enum_names("better", "worse", "equivalent", "inconclusive");
}

/// One metric in two runs with the same seed.
struct Pair {
  double baseline = 0;
  double arm = 0;
};

struct Effect {
  bool is_increase() const { return size.value > (scale == Scale::Ratio ? 1 : 0); }

  Scale scale = Scale::Ratio;
  double p = 1;
  Estimate size;
  /// Geometric for a ratio, so that on either scale `size` is what lies between the two.
  double baseline_mean = 0;
  double arm_mean = 0;
};

/// There must be a pair. A ratio needs positive values; with any other it gives way to a
/// difference.
Effect measure_effect(std::span<const Pair> pairs, Scale wanted);

/// `margin` is a share of the baseline. An effect that is surely inside it is too small to matter,
/// even if it is significant. A metric with no better direction is taken as a cost.
Verdict judge(const Effect& effect, Better better, double margin);

}  // namespace evaclab
