#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <ostream>
#include <vector>

#include "policies/options.hpp"
#include "tests/policy_effects/readings.hpp"

namespace evaclab::testing {
namespace {

/// Under `load`, `reading` is clearly larger with the option at `more` than at `less`.
struct Effect {
  std::string option;
  std::string less;
  std::string more;
  std::string load;
  Reading reading;
};

void PrintTo(const Effect& effect, std::ostream* out) {
  *out << effect.option << '=' << effect.more;
}

/// A tenth of what it allocates lives for several cycles.
const std::string kSteady = "--workload churn --warmup 2s --duration 4s ";
/// Over half of what it allocates lives long, and dies in old.
const std::string kAgeing = "--workload cache --param live=40 --rate 5000 --duration 4s ";
/// Allocates faster than one worker can collect.
const std::string kFlatOut =
    "--workload cache --param live=40 --rate 0 --warmup 20ms --duration 30ms ";
const std::string kPacedFlatOut =
    kFlatOut + "--generation-sizing adaptive --young 20 --pacing sleep --duration 100ms";
/// Many threads that copy a little each.
const std::string kCrowded = kFlatOut + "--threads 4 --gc-threads 8 --cores 12 --preset tuned ";
const std::string kNewLiveSet =
    "--workload churn --param live=20 --param set-up-garbage=0 --young 60 "
    "--warmup 0s --duration 3s ";
/// Each copy takes nearly twice its size, so some fail.
const std::string kLargeCopies =
    "--workload churn --heap 128m --region-size 256k --param min-size=136k --param max-size=136k "
    "--param garbage-size=512 --param live=12 --evac-waste 1.2 --warmup 0s --duration 2s ";
/// Nearly all that is live lies in dense regions.
const std::string kRoomy =
    "--workload churn --param live=10 --param set-up-garbage=0.15 --param mid-share=0 --mode "
    "generational --young 80 --immediate-threshold 100 --min-tenuring-age 15 --warmup 0s "
    "--duration 3s ";

Reading stranded_share() { return ratio(metric("bytes.stranded"), metric("bytes.evacuated")); }
Reading started_by(const std::string& rule) { return total(is("trigger", rule)); }

std::vector<Effect> control_effects() {
  return {
      {"preset", "jdk25", "genshen", kSteady, metric("bytes.loaned")},
      {"young", "50", "20", kSteady, metric("cycles.young")},
      {"generation-sizing", "adaptive", "fixed", "--workload warehouse --duration 2s",
       largest(at("/before/old-capacity"))},
      {"heuristic", "static", "adaptive", kPacedFlatOut, started_by("allocation-rate")},
      {"heuristic", "adaptive", "static",
       "--workload cache --mode single --pacing sleep --param live=40 --rate 400000 --warmup 300ms "
       "--duration 100ms",
       started_by("min-free")},
      {"heuristic", "adaptive", "compact", kSteady, started_by("allocation-volume")},
      {"heuristic", "adaptive", "aggressive", "--workload churn --warmup 0s --duration 50ms",
       metric("cycles.old")},
      {"heuristic", "adaptive", "passive", kSteady, metric("cycles.degenerated")},
      {"recovery", "escalation", "jdk25", kLargeCopies, metric("cycles.full")},
      {"collection-set", "garbage-first", "jdk25", kRoomy, total(at("/budgets/young/copied"))},
      {"trigger", "statistics", "costs", kSteady, started_by("runway")},
      {"min-free-threshold", "10", "80", "--workload warehouse --duration 2s",
       metric("cycles.young")},
      {"guaranteed-interval", "0s", "50ms", kSteady, started_by("guaranteed-interval")},
      {"pacing", "none", "sleep", kFlatOut, metric("pacing.total")},
      {"pacing", "assist", "none", kFlatOut + "--preset tuned", metric("failures.allocation")},
      {"on-evac-failure", "continue", "degenerate", kSteady + "--fault young-copy=0.002",
       metric("cycles.degenerated")},
      {"degenerated-gc", "on", "off", kSteady + "--fault alloc-idle=0.02", metric("cycles.full")},
      {"full-gc-threshold", "1000", "1", kSteady + "--fault alloc-idle=0.02",
       metric("cycles.full")},
      {"garbage-threshold", "99", "25", kAgeing + "--heuristic static --preset jdk25",
       total(at("/budgets/young/copied"))},
      {"old-garbage-threshold", "60", "15", kAgeing, total(at("/budgets/old/copied"))},
      {"immediate-threshold", "0", "100",
       kSteady + "--param mid-share=0.001 --param long-share=0.001 --min-tenuring-age 15",
       cycles_with(at("/evacuated"))},
  };
}

std::vector<Effect> evacuation_effects() {
  const Reading old_per_live =
      ratio(total(at("/budgets/old/reserved")), total(at("/budgets/old/copied")));
  const Reading promotion_per_live =
      ratio(total(at("/budgets/promotion/reserved")), total(at("/budgets/promotion/copied")));
  return {
      {"evac-waste", "4", "1.5", kAgeing, largest(at("/budgets/young/copied"))},
      {"old-evac-waste", "1.2", "4", kAgeing, old_per_live},
      {"promo-evac-waste", "1.2", "4", kAgeing, promotion_per_live},
      {"evac-reserve", "5", "20", kAgeing, largest(at("/budgets/young/copied"))},
      {"old-evac-reserve", "2", "20", kAgeing, largest(at("/budgets/old/copied"))},
      {"reserve-sizing", "share", "demand", kAgeing, largest(at("/budgets/young/copied"))},
      {"budgeting", "share", "demand", kAgeing + "--preset tuned",
       largest(at("/budgets/young/copied"))},
      {"evac-budget", "enforced", "overflow",
       kSteady + "--loans off --fault promotion=1 --max-tenuring-age 1 --param min-size=8k --param "
                 "max-size=20k --evac-waste 1",
       total(at("/budgets/young/borrowed"))},
      {"max-evac-lab-ratio", "1", "0", kCrowded + "--lab-sizing doubling", stranded_share()},
      {"lab-sizing", "fair", "doubling", kCrowded, stranded_share()},
      {"loans", "off", "on", kSteady, metric("bytes.loaned")},
      {"free-set", "streams", "partitions", kLargeCopies + "--preset jdk25",
       started_by("mixed-backlog")},
      {"whole-region-labs", "off", "on",
       kAgeing + "--max-evac-lab-ratio 0 --heap 64m --region-size 2m", metric("bytes.stranded")},
  };
}

std::vector<Effect> promotion_effects() {
  const Reading age = metric("tenuring.mean");
  return {
      {"region-promotion", "evacuate", "hybrid", kNewLiveSet, total(at("/phases/promote"))},
      {"region-promotion", "hybrid", "pause", kSteady, total(at("/garbage-promoted-in-place"))},
      {"tenuring", "mortality-jdk26", "mortality",
       kSteady + "--param mid-share=0 --param long-share=0.2 --param live=15", age},
      {"tenuring", "cost", "mortality", kAgeing + "--preset tuned", age},
      {"min-tenuring-age", "1", "12", kAgeing, age},
      {"max-tenuring-age", "2", "15", kAgeing + "--census-ignore-older off", age},
      {"census", "evacuation", "mark", kAgeing, total(at("/census/1"))},
      {"census-ignore-older", "on", "off", kAgeing, age},
      {"tenuring-mortality", "0.99", "0.01", kSteady, age},
  };
}

std::vector<Effect> all_effects() {
  std::vector<Effect> effects;
  for (const auto group : {control_effects, evacuation_effects, promotion_effects}) {
    std::ranges::copy(group(), std::back_inserter(effects));
  }
  return effects;
}

/// The loads were chosen on seed 1, so that seed is no evidence. Never choose a load on these.
constexpr std::array kJudgingSeeds{101, 102, 103};

class PolicyOption : public ::testing::TestWithParam<Effect> {};

TEST_P(PolicyOption, HasItsEffect) {
  const Effect& effect = GetParam();
  for (const int seed : kJudgingSeeds) {
    const auto with = [&](const std::string& value) {
      return effect.reading(
          simulate(fmt::format("{} --{} {} --seed {}", effect.load, effect.option, value, seed)));
    };
    EXPECT_GT(with(effect.more), 1.1 * with(effect.less)) << "seed " << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(Each, PolicyOption, ::testing::ValuesIn(all_effects()));

TEST(PolicyOptions, AllHaveATestOfTheirEffect) {
  const std::vector<Effect> effects = all_effects();
  for (const auto& option : policy_options()) {
    // An option with a single built-in policy to offer is tested with plugins.
    if (option.parameter.choices.size() == 1) continue;
    const std::string& name = option.parameter.name;
    EXPECT_GT(std::ranges::count(effects, name, &Effect::option), 0) << name;
  }
}

}  // namespace
}  // namespace evaclab::testing
