#include "mutators/churn/load.hpp"

#include <algorithm>
#include <bit>

#include "mutators/sizing.hpp"

namespace evaclab::churn {
namespace {

using namespace std::chrono_literals;

constexpr Bytes kFastestDefault = 512_MiB;
/// In MiB a second.
constexpr double kSlowest = 1e-3;
constexpr double kFastest = 1e5;
constexpr double kUsualOpsPerSecond = 5000;
constexpr Bytes kLargestSize = 32_GiB;

/// What is allocated each second.
Bytes allocation_of(const Parameters& parameters) {
  return (1_MiB).scaled(parameters.number("allocation-rate"));
}

SizeRange garbage_sizes_of(const Parameters& parameters) {
  const Bytes size = parameters.size("garbage-size");
  if (size.is_zero()) return {parameters.size("min-size"), parameters.size("max-size")};
  return {size, size};
}

void choose_rates(Parameters& parameters, const WorkloadContext& context) {
  parameters.set_unless_given("allocation-rate",
                              std::min(context.heap / 2, kFastestDefault) / 1_MiB);
  const bool rate_cuts_ops = context.rate > 0 && parameters.given("allocation-rate");
  const double ops_per_second = rate_cuts_ops ? context.rate : kUsualOpsPerSecond;
  parameters.set_unless_given(
      "op-size",
      std::clamp(allocation_of(parameters).scaled(1 / ops_per_second), Bytes(1), kLargestSize));
  if (context.rate > 0) {
    parameters.set_unless_given(
        "allocation-rate",
        std::clamp(parameters.size("op-size") / 1_MiB * context.rate, kSlowest, kFastest));
  }
  constexpr double kStoresPerMebibyte = 100;
  parameters.set_unless_given("mutation-rate",
                              kStoresPerMebibyte * parameters.number("allocation-rate"));
}

void choose_sizes(Parameters& parameters) {
  parameters.set_unless_given("max-size",
                              std::max(parameters.size("min-size"), parameters.size("max-size")));
  parameters.set_unless_given("min-size",
                              std::min(parameters.size("min-size"), parameters.size("max-size")));
  require(parameters.size("min-size") <= parameters.size("max-size"),
          "min-size must not exceed max-size");
  const Bytes garbage = parameters.size("garbage-size");
  require(garbage.is_zero() || garbage >= kSmallestPayload,
          "garbage-size must be 0 or at least 16 bytes");
}

/// What the user has not fixed gives way, so that the middle-lived objects fit in the live size.
void choose_live(Parameters& parameters, const WorkloadContext& context) {
  parameters.set_unless_given("live-size", live_target(parameters, context));
  const Bytes live = parameters.size("live-size");
  const Bytes in_one_lifetime =
      allocation_of(parameters).scaled(to_seconds(parameters.time("mid-lifetime"))) + Bytes(1);
  parameters.set_unless_given("mid-share",
                              std::min(parameters.number("mid-share"), live / 2 / in_one_lifetime));

  const Bytes middle = in_one_lifetime.scaled(parameters.number("mid-share"));
  if (middle <= live) return;
  require(!parameters.given("live") && !parameters.given("live-size"),
          "allocation-rate, mid-share and mid-lifetime keep " +
              std::to_string(middle.count() / (1_KiB).count()) +
              " KiB live, which is more than live or live-size allows");
  parameters.set("live-size", middle);
}

}  // namespace

Load::Load(const Parameters& parameters)
    : default_rate(allocation_of(parameters) / parameters.size("op-size")),
      op_size(parameters.size("op-size")),
      live(parameters.size("live-size")),
      kept_sizes(parameters.size("min-size"), parameters.size("max-size")),
      garbage_sizes(garbage_sizes_of(parameters)),
      large_size(to_bytes(to_words(parameters.size("large-size")))),
      middle_lifetime(parameters.time("mid-lifetime")),
      stores_per_op(parameters.number("mutation-rate") / default_rate),
      set_up_garbage(parameters.number("set-up-garbage")),
      shape(parameters.choice<Shape>("shape")),
      skew(parameters.number("skew")),
      schedule{parameters.choice<Pattern>("schedule"), parameters.time("schedule-period"),
               parameters.number("idle-level")},
      rate_profile(parameters, "rate-profile", 0.001, 1000),
      live_profile(parameters, "live-profile", 0, 1),
      hot_share(parameters.number("hot-share")),
      clump_period(parameters.time("clump-period")),
      dense_share(parameters.number("dense-share")),
      dense_period(parameters.time("dense-period")),
      keeps_pace(parameters.get<bool>("keep-pace")) {
  require(schedule.pattern == Pattern::Steady || (!rate_profile.varies() && !keeps_pace),
          "rate-profile and keep-pace need schedule=steady");
  require(shape == Shape::Flat || (!live_profile.varies() && hot_share == 1),
          "live-profile and hot-share need shape=flat");
  shares[Fate::Middle] = parameters.number("mid-share");
  shares[Fate::Long] = parameters.number("long-share");
  shares[Fate::Leaked] = parameters.number("leak-rate") / parameters.number("allocation-rate");
  shares[Fate::LargeArray] = parameters.number("large-share");
  double taken = 0;
  for (const double share : shares.values) taken += share;
  require(at_most_one(taken),
          "mid-share, long-share, large-share and leak-rate add up to more than is allocated");
  shares[Fate::Garbage] = std::max(1 - taken, 0.0);
}

Bytes Load::middle_live(double ops_per_second) const {
  return op_size.scaled(shares[Fate::Middle] * ops_per_second * to_seconds(middle_lifetime));
}

std::vector<Parameter> declare_parameters() {
  return {
      by_rule("half of the heap, at most 512",
              number_parameter("allocation-rate", kFastestDefault / 1_MiB, "MiB allocated a second",
                               kSlowest, kFastest)),
      by_rule("for 5000 ops a second",
              size_parameter("op-size", 100_KiB, "Allocated by one op", Bytes(1), kLargestSize)),
      live_parameter(kDefaultLivePercent, "live-size"),
      by_rule("from live", size_parameter("live-size", Bytes(),
                                          "Of long-lived and middle-lived objects together",
                                          Bytes(), kLargestSize * 128)),
      size_parameter("min-size", Bytes(128), "The smallest object", kSmallestPayload, kLargestSize),
      size_parameter("max-size", 1_KiB, "The largest object", kSmallestPayload, kLargestSize),
      size_parameter("garbage-size", Bytes(), "Of objects that die at once; 0 for the same range",
                     Bytes(), kLargestSize),
      by_rule("0.1, or less to fit",
              probability_parameter("mid-share", 0.1,
                                    "Share of allocated bytes that live for mid-lifetime")),
      time_parameter("mid-lifetime", 1s, "How long those live", 1us),
      probability_parameter("long-share", 0.02, "Share that replaces long-lived objects"),
      probability_parameter("large-share", 0, "Share that thread 0 spends on large, brief arrays"),
      size_parameter("large-size", 8_MiB, "Of each of those arrays", kSmallestPayload,
                     kLargestSize),
      number_parameter("leak-rate", 0, "MiB a second of the allocation that never dies", 0,
                       kFastest),
      by_rule("100 for each MiB allocated",
              number_parameter("mutation-rate", 51'200,
                               "Long-lived references overwritten a second", 0, 1e10)),
      choice_parameter("shape", Shape::Flat, "How long-lived objects are linked"),
      number_parameter("set-up-garbage", 0,
                       "Bytes of garbage that set-up puts after each live byte", 0, 1000),
      number_parameter("skew", 0, "Thread t's part of the allocation and live size is as 1/t^skew",
                       0, 10),
      choice_parameter("schedule", Pattern::Steady, "How the rate moves from idle-level to full"),
      time_parameter("schedule-period", 4s, "The idle time before a step, one wave, or the ramp",
                     1us),
      number_parameter("idle-level", 0, "The idle rate as a share of the full one", 0, 0.99),
      {"rate-profile", std::string("1"), "Multiples of the rate, one for each profile-step"},
      {"live-profile", std::string("1"),
       "Shares of the long-lived objects that exist, a profile-step apart"},
      time_parameter("profile-step", 1s, "The time of one level of a profile", 1us),
      probability_parameter("hot-share", 1,
                            "Share of long-lived objects that are ever replaced or written"),
      time_parameter("clump-period", 0s,
                     "Kept objects are made all together this often; 0 mixes them with garbage"),
      probability_parameter("dense-share", 0, "Share of kept objects that wait for a larger clump"),
      time_parameter("dense-period", 100ms, "How often that is made", 1us),
      {"keep-pace", false, "With --rate 0, keep to the rate, but never make up for lost time"},
  };
}

void resolve(Parameters& parameters, const WorkloadContext& context) {
  choose_rates(parameters, context);
  choose_sizes(parameters);
  choose_live(parameters, context);
  const Load refuses_bad_shares(parameters);
}

ShrunkLoad shrink(Parameters& parameters, unsigned scale) {
  // Ops get smaller while they can still be told exactly, and then fewer.
  const std::uint64_t smaller = std::min<std::uint64_t>(
      scale, std::bit_floor(how_many_fit(1_KiB, parameters.size("op-size"))));
  parameters.set("op-size", parameters.size("op-size") / smaller);
  parameters.set("live-size", parameters.size("live-size") / scale);
  // Each still takes as many regions.
  parameters.set("large-size", std::max(parameters.size("large-size") / scale, kSmallestPayload));
  for (const char* rate : {"allocation-rate", "leak-rate", "mutation-rate"}) {
    parameters.set(rate, parameters.number(rate) / scale);
  }
  const Load load(parameters);
  return {std::max(parameters.size("max-size"), parameters.size("garbage-size")),
          2 * (load.live.count() / load.kept_sizes.mean_with_cell().count()),
          static_cast<unsigned>(scale / smaller)};
}

}  // namespace evaclab::churn
