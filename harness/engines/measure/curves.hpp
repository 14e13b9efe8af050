#pragma once

#include "harness/engines/measure/utilisation.hpp"
#include "harness/model/run_result.hpp"

namespace evaclab {

/// Stops where fewer than ten samples lie beyond, and ends with the maximum.
Curve percentile_curve(const Histogram& times);

/// For the windows that fit in `length`.
Curve utilisation_curve(Utilisation& utilisation, Duration length);
void set_utilisation(Metrics& metrics, const Curve& curve);

}  // namespace evaclab
