#pragma once

#include <cstddef>
#include <deque>
#include <optional>

#include "heap/contract/plans.hpp"
#include "policies/measures.hpp"

namespace evaclab {

/// The latest few samples of something.
class SampleWindow {
 public:
  explicit SampleWindow(std::size_t size) : size_(size) {}

  void add(double sample);
  /// How many deviations `value` lies above the mean; zero if the samples do not vary.
  double z_score(double value) const;

 private:
  std::size_t size_;
  std::deque<double> samples_;
};

/// Bytes a second. Sampled at 10 Hz, and sooner whenever a sixteenth of young has been allocated:
/// a fast mutator fills the whole heap in less than one period.
class AllocationRate {
 public:
  void sample(const TriggerSnapshot& snapshot);

  /// The mean, plus `deviations` of the running mean.
  double upper_bound(double deviations) const;
  double latest() const { return latest_; }
  /// The z-score of the latest sample, or zero if the last call of `sample` took none.
  double spike() const { return spike_; }

 private:
  std::optional<Instant> sampled_at_;
  Bytes allocated_;
  double latest_ = 0;
  double spike_ = 0;
  SampleWindow window_{100};
  DecayedAverage rate_;
  DecayedAverage running_mean_;
};

}  // namespace evaclab
