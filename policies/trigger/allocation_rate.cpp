#include "policies/trigger/allocation_rate.hpp"

#include <chrono>
#include <cmath>
#include <numeric>

#include "policies/trigger/rule.hpp"

namespace evaclab {

void SampleWindow::add(double sample) {
  if (samples_.size() == size_) samples_.pop_front();
  samples_.push_back(sample);
}

double SampleWindow::z_score(double value) const {
  if (samples_.empty()) return 0;
  const auto count = static_cast<double>(samples_.size());
  const double mean = std::accumulate(samples_.begin(), samples_.end(), 0.0) / count;
  double squares = 0;
  for (const double sample : samples_) squares += (sample - mean) * (sample - mean);
  return squares > 0 ? (value - mean) / std::sqrt(squares / count) : 0;
}

void AllocationRate::sample(const TriggerSnapshot& snapshot) {
  constexpr Duration kPeriod = std::chrono::milliseconds(100);
  spike_ = 0;
  if (sampled_at_) {
    const Duration elapsed = snapshot.now - *sampled_at_;
    const Bytes allocated = snapshot.heap.allocated.minus_or_zero(allocated_);
    const bool due = elapsed >= kPeriod || allocated >= young_capacity(snapshot.heap) / 16;
    if (!due || elapsed <= Duration::zero()) return;
    latest_ = allocated.as_double() / to_seconds(elapsed);
    window_.add(latest_);
    spike_ = window_.z_score(latest_);
    rate_.add(latest_);
    running_mean_.add(rate_.mean());
  }
  sampled_at_ = snapshot.now;
  allocated_ = snapshot.heap.allocated;
}

double AllocationRate::upper_bound(double deviations) const {
  return rate_.mean() + deviations * running_mean_.deviation();
}

}  // namespace evaclab
