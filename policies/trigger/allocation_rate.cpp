#include "policies/trigger/allocation_rate.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "policies/tunable.hpp"

namespace evaclab {
namespace {

constexpr Tunable<Duration> kSamplingPeriod{"sampling-period", std::chrono::milliseconds(100),
                                            std::chrono::milliseconds(1), std::chrono::seconds(1),
                                            "Of the mean allocation rate. A shorter one follows "
                                            "the load sooner, and makes more of a large array."};
constexpr Tunable<double> kRateWeight{
    "rate-weight", DecayedAverage::kUsualWeight, 0.01, 1,
    "The weight of the latest sample in that mean, against all before it."};
/// A burst shows after two samples, when it has used an eighth of young.
constexpr unsigned kSamplesInYoung = 16;
/// Of the mean. TLABs count when they are handed out, so even a steady load's short samples vary.
constexpr double kLeastDeviation = 0.1;

}  // namespace

std::vector<PolicyParameter> AllocationRate::parameters(std::vector<PolicyParameter> shared) {
  return declare(std::move(shared), kSamplingPeriod, kRateWeight);
}

AllocationRate::AllocationRate(const PolicySettings& settings)
    : period_(kSamplingPeriod.in(settings)),
      rate_(kRateWeight.in(settings)),
      running_mean_(kRateWeight.in(settings)) {}

std::optional<double> AllocationRate::Meter::read(const TriggerSnapshot& snapshot, Duration period,
                                                  std::optional<Bytes> enough) {
  std::optional<double> rate;
  if (read_at_) {
    const Duration elapsed = snapshot.now - *read_at_;
    const Bytes allocated = snapshot.heap.allocated.minus_or_zero(allocated_);
    const bool due = elapsed >= period || (enough && allocated >= *enough);
    if (!due || elapsed <= Duration::zero()) return {};
    rate = allocated.as_double() / to_seconds(elapsed);
  }
  read_at_ = snapshot.now;
  allocated_ = snapshot.heap.allocated;
  return rate;
}

void AllocationRate::sample(const TriggerSnapshot& snapshot) {
  if (const auto rate =
          fast_.read(snapshot, period_, young_capacity(snapshot.heap) / kSamplesInYoung)) {
    before_latest_ = std::exchange(latest_, *rate);
  }
  if (const auto rate = slow_.read(snapshot, period_, std::nullopt)) {
    rate_.add(*rate);
    running_mean_.add(rate_.mean());
  }
}

double AllocationRate::upper_bound(double deviations) const {
  if (rate_.empty()) return recent();
  return rate_.mean() + deviations * running_mean_.deviation();
}

bool AllocationRate::is_spike(double deviations) const {
  const double deviation = std::max(rate_.deviation(), kLeastDeviation * rate_.mean());
  return recent() > rate_.mean() + deviations * deviation;
}

}  // namespace evaclab
