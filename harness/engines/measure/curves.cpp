#include "harness/engines/measure/curves.hpp"

namespace evaclab {

Curve percentile_curve(const Histogram& times) {
  Curve curve;
  for (const double percent : {0.0, 25.0, 50.0, 75.0, 90.0, 95.0, 98.0, 99.0, 99.5, 99.8, 99.9,
                               99.95, 99.98, 99.99, 99.995, 99.998, 99.999, 99.9999}) {
    if (!percentile_is_meaningful(percent, static_cast<double>(times.count()))) break;
    curve.emplace_back(percent, to_seconds(times.percentile(percent)));
  }
  if (times.count() > 0) curve.emplace_back(100, to_seconds(times.max()));
  return curve;
}

Curve utilisation_curve(Utilisation& utilisation, Duration length) {
  Curve curve;
  const auto shares = utilisation.shares();
  for (std::size_t i = 0; i < shares.size() && Utilisation::kWindows[i] <= length; ++i) {
    curve.emplace_back(to_seconds(Utilisation::kWindows[i]), shares[i]);
  }
  return curve;
}

void set_utilisation(Metrics& metrics, const Curve& curve) {
  for (const auto& [window, share] : curve) {
    if (window == 0.01) metrics.set(metric::kMmu10ms, share);
    if (window == 0.1) metrics.set(metric::kMmu100ms, share);
  }
}

}  // namespace evaclab
