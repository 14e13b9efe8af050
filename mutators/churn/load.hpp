#pragma once

#include <vector>

#include "mutators/churn/graphs.hpp"
#include "mutators/churn/profile.hpp"
#include "mutators/churn/schedule.hpp"
#include "mutators/workload.hpp"

namespace evaclab::churn {

/// What becomes of allocated bytes.
enum class Fate { Garbage, Middle, Long, Leaked, LargeArray };
constexpr auto names_of(Fate /*tag*/) {
  return enum_names("garbage", "middle", "long", "leaked", "large-array");
}

/// The resolved parameters. Rates are turned into amounts an op, so they all follow `--rate`.
struct Load {
  explicit Load(const Parameters& parameters);

  /// The steady size of all objects of middle lifetime.
  Bytes middle_live(double ops_per_second) const;

  double default_rate;
  Bytes op_size;
  Bytes live;
  SizeRange kept_sizes;
  SizeRange garbage_sizes;
  Bytes large_size;
  /// They add up to one.
  EnumMap<Fate, double> shares;
  Duration middle_lifetime;
  double stores_per_op;
  double set_up_garbage;
  Shape shape;
  double skew;
  Schedule schedule;
  Profile rate_profile;
  Profile live_profile;
  double hot_share;
  Duration clump_period;
  double dense_share;
  Duration dense_period;
  bool keeps_pace;
};

std::vector<Parameter> declare_parameters();
void resolve(Parameters& parameters, const WorkloadContext& context);
ShrunkLoad shrink(Parameters& parameters, unsigned scale);

}  // namespace evaclab::churn
