#pragma once

#include "harness/experiments/fit/log_history.hpp"

namespace evaclab::fit {

/// The live bytes at those seconds of the history at which the log tells them; empty if none.
Curve live_over_time(const LogHistory& history);

/// Between its points, which rise in x. It is level before and after them.
double height_at(const Curve& curve, double x);

}  // namespace evaclab::fit
