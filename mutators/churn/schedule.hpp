#pragma once

#include "heap/base/enums.hpp"
#include "heap/base/units.hpp"

namespace evaclab::churn {

enum class Pattern { Steady, Step, Square, Ramp };
constexpr auto names_of(Pattern /*tag*/) { return enum_names("steady", "step", "square", "ramp"); }

/// How the rate moves between an idle level and its full value.
struct Schedule {
  /// When as much work has become due as `steady` at the full rate would bring.
  Duration when(Duration steady) const;

  Pattern pattern;
  /// The idle time before a step, one idle and one busy half of a square wave, or a whole ramp.
  Duration period;
  /// A share of the full rate, below one.
  double idle_level;
};

}  // namespace evaclab::churn
