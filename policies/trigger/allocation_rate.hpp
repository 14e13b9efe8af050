#pragma once

#include <optional>

#include "policies/measures.hpp"
#include "policies/registry.hpp"

namespace evaclab {

/// Bytes a second, on two scales. The mean is sampled once a period, so that a single request
/// counts for no more than its bytes. The recent rate is also sampled whenever a sixteenth of young
/// has been allocated, since a fast mutator fills the whole heap in less than one period.
class AllocationRate {
 public:
  static std::vector<PolicyParameter> parameters(std::vector<PolicyParameter> shared);
  explicit AllocationRate(const PolicySettings& settings);

  void sample(const TriggerSnapshot& snapshot);

  /// The mean, plus `deviations` of the running mean; in the first period, the recent rate.
  double upper_bound(double deviations) const;
  /// The lower of the latest two samples: one large array makes only one of them high.
  double recent() const { return std::min(latest_, before_latest_); }
  /// Whether the recent rate is that many deviations above the mean.
  bool is_spike(double deviations) const;

 private:
  class Meter {
   public:
    /// The rate since the last reading, once a period has passed or `enough` has been allocated.
    std::optional<double> read(const TriggerSnapshot& snapshot, Duration period,
                               std::optional<Bytes> enough);

   private:
    std::optional<Instant> read_at_;
    Bytes allocated_;
  };

  Duration period_;
  Meter slow_;
  Meter fast_;
  double latest_ = 0;
  double before_latest_ = 0;
  DecayedAverage rate_;
  DecayedAverage running_mean_;
};

}  // namespace evaclab
