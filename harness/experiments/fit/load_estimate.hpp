#pragma once

#include "harness/config/choices.hpp"
#include "harness/experiments/fit/footprint.hpp"

namespace evaclab::fit {

/// A logged program as a load for churn. Its seconds are the program's own, which in a closed loop
/// leave out the time that the collector held it up. Sizes are in bytes.
struct LoadEstimate {
  LoadEstimate(const LogHistory& history, const Footprint& logged);

  /// The same work in this much less time.
  void hasten(double factor);
  void state_in(Choices& choices) const;

  /// Pacing slowed the program, so the log has less than the rate that it wanted.
  bool closed_loop = false;
  unsigned threads = 1;
  double rate = 0;
  /// Of the profiles, whose first steps may be a warm-up.
  double step = 0;
  std::vector<double> rates;
  std::vector<double> long_lived;
  /// In real seconds.
  double warmup = 0;
  double duration = 0;

  double middle_share = 0;
  double middle_lifetime = 0;
  double long_share = 0;
  double hot_share = 1;
  /// What is allocated from one clump of kept objects to the next; zero for no clumps.
  double clump_distance = 0;
  /// Of the kept objects, those that fill regions of their own, and how large those are.
  double dense_share = 0;
  double region_size = 0;

  /// The log has only the occupancy, which may be far above the live size.
  bool live_is_a_bound = false;
  /// What the log could not tell, and what stands in for it.
  std::vector<std::string> unknowns;
};

/// Three digits, which is more than a log bears out.
double rounded(double number);

}  // namespace evaclab::fit
