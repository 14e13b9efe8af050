#include <gmock/gmock.h>

#include "harness/config/config.hpp"
#include "harness/config/costs.hpp"
#include "harness/experiments/calibrate/cost_fit.hpp"
#include "harness/experiments/calibrate/probes.hpp"
#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

TEST(CostFit, FindsThePricesBehindTimingsDespiteAnOutlier) {
  CostTable prior;
  prior.nanoseconds[Cost::ObjectMarked] = prior.nanoseconds[Cost::MarkFar] = 10;
  prior.nanoseconds[Cost::ObjectCopied] = 7;
  std::vector<Timing> timings;
  for (int misses = 0; misses <= 20; ++misses) {
    Timing timing{.seconds = 1e-4 + (20 * 1e4 + 200 * 25 * misses * misses) * 1e-9,
                  .unpriced = 1e-4};
    timing.work[Cost::ObjectMarked] = timing.work[Cost::RootCard] = 1e4;
    timing.work[Cost::MarkFar] = 25 * misses * misses;
    timings.push_back(timing);
  }
  timings[10].seconds *= 8;
  const CostTable fitted = fit_costs(timings, prior);
  EXPECT_NEAR(fitted.nanoseconds[Cost::ObjectMarked], 20, 2);
  EXPECT_NEAR(fitted.nanoseconds[Cost::MarkFar], 200, 10);
  EXPECT_EQ(fitted.nanoseconds[Cost::ObjectCopied], 7);
  EXPECT_EQ(fitted.nanoseconds[Cost::RootCard], 0);
}

TEST(Calibration, WhatItPrintsIsReadBackAsTheSameTable) {
  const TempFolder folder;
  const CostTable jdk = cost_table("jdk25");
  const std::string file = folder.write("costs.toml", cost_file(jdk));
  EXPECT_EQ(digest_of(cost_table(spelled_costs(file, Preset::Genshen))), digest_of(jdk));
}

TEST(Calibration, EveryProbeIsALoadThatBothEnginesTake) {
  ASSERT_FALSE(calibration_probes().empty());
  for (const Probe& probe : calibration_probes()) {
    EXPECT_NO_THROW(Config(probe.choices.with(&PolicySettings::preset, std::string("jdk25"))))
        << probe.name;
    EXPECT_NO_THROW(Config(probe.choices, nullptr)) << probe.name;
    EXPECT_NO_THROW(Config(probe.choices.with(&Settings::java, std::string("java")))) << probe.name;
  }
}

TEST(Calibration, RefusesWhatItHasNoUseFor) {
  for (const std::string arguments :
       {"evac-waste", "--heap 1g", "--jvm-flag -Xss1m", "--java /nowhere/java"}) {
    const Finished refused = evaclab("calibrate " + arguments);
    EXPECT_EQ(refused.status, 2) << arguments;
    EXPECT_EQ(refused.out, "");
  }
}

}  // namespace
}  // namespace evaclab::testing
