#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "mutators/churn/load.hpp"
#include "mutators/containers/queue.hpp"
#include "mutators/containers/vector.hpp"

namespace evaclab::churn {

/// All that one thread keeps alive. No other thread touches it.
struct Shard : Record<3, 0> {
  Field<GraphRoot> long_lived;
  /// In order of expiry.
  Field<Vector<Cell>> middle_lived;
  Field<Queue<Cell>> leaked;
};

/// An amount that is owed bit by bit and paid in whole objects, so that the rate is exact over
/// time.
class Debt {
 public:
  /// `pay` returns what it has paid.
  template <class Pay>
  void settle(double amount, Pay pay) {
    for (owed_ += amount; owed_ > 0;) owed_ -= pay();
  }

  void prepay(double amount) { owed_ -= amount; }

 private:
  double owed_ = 0;
};

/// Tells the first op of each period.
class Beat {
 public:
  /// Without a period, every op is.
  bool comes(Duration now, Duration period) {
    return period == Duration() || std::exchange(latest_, now / period) != now / period;
  }

 private:
  Duration::rep latest_ = -1;
};

/// One thread.
class Churner : public Client {
 public:
  /// `weight` is the thread's part of the load, where one is the mean.
  Churner(Mutator& mutator, const Load& load, Ptr<Shard> shard, double weight, double large_weight,
          std::uint64_t seed);

  Operation serve(const Request& request) override;
  /// Objects also die on time while no requests come.
  std::optional<Duration> next_follow_up() const override;
  Operation follow_up() override;
  std::uint64_t checksum() const override { return digest_; }

 private:
  Bytes allocate(Fate fate, Duration now);
  void expire(Duration now);
  void keep_pace(Duration scheduled);
  void follow_live_profile(Duration now);

  Mutator& mutator_;
  Load load_;
  Random random_;
  Rooted<Vector<Cell>> middle_lived_;
  Rooted<Queue<Cell>> leaked_;
  /// Null if the thread has no long-lived objects.
  std::unique_ptr<Graph> graph_;
  /// An op is cut into slices, so that objects of all fates lie among each other.
  std::uint64_t slices_;
  EnumMap<Fate, double> bytes_per_slice_;
  double stores_per_op_;
  EnumMap<Fate, Debt> bytes_;
  Debt stores_;
  std::optional<Duration> next_expiry_;
  Beat clump_;
  Beat dense_clump_;
  /// Saved up for the next dense clump.
  EnumMap<Fate, double> for_dense_;
  /// Of the live profile, at the latest one.
  double dense_level_ = 0;
  /// When the schedule would have begun, for the thread to be on time.
  std::optional<Instant> pace_origin_;
  std::uint64_t digest_ = 0;
};

}  // namespace evaclab::churn
