#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

class ScaledRun : public ::testing::TestWithParam<std::string> {};

TEST_P(ScaledRun, AgreesWithOneFourTimesAsLarge) {
  const std::string load = "--simulate --heap 8g --warmup 10s --duration 40s " + GetParam();
  const Json large = run_result(load + " --scale 32").at("metrics");
  const Json small = run_result(load + " --scale 128").at("metrics");
  ASSERT_GT(large.at("bytes.evacuated"), 0);
  for (const char* name : {"ops.count", "bytes.allocated", "bytes.live", "gc.cpu", "pause.count"})
    EXPECT_NEAR(small.at(name).get<double>() / large.at(name).get<double>(), 1, 0.1) << name;
}

INSTANTIATE_TEST_SUITE_P(
    Loads, ScaledRun,
    ::testing::Values(
        "--workload churn --param live=20 --param max-size=512 --preset jdk25",
        "--workload churn --param live=20 --param max-size=512 --duration 80s --preset genshen",
        "--workload cache --param live=8 --rate 200000 --preset jdk25 --mode single"));

TEST(Scale, AHugeHeapIsVerifiedAndReportedAtFullSize) {
  const TempFolder folder;
  const Json result = run_result(
      "--simulate --workload churn --preset jdk25 --heap 512g --scale 2048 --cores 64 --threads 8 "
      "--param live=10 --param allocation-rate=20000 --warmup 0s --duration 10s --verify "
      "--gc-log " +
      folder / "gc.log");
  const Json& metrics = result.at("metrics");
  EXPECT_NEAR(metrics.at("bytes.allocated-per-second").get<double>() / 0x1p20, 20000, 400);
  EXPECT_NEAR(metrics.at("bytes.live").get<double>() / 0x1p30, 51.2, 2);
  EXPECT_THAT(folder.read("gc.log"), ::testing::HasSubstr("(524288M)"));
  EXPECT_GT(result.at("cycles").back().at("before").at("young"), 0x1p35);
  for (const char* name : {"latency.p50", "latency.max", "safepoint.max", "bytes.lab-waste"})
    EXPECT_FALSE(metrics.contains(name)) << name;
  EXPECT_TRUE(result.at("operations").empty());
  EXPECT_TRUE(result.at("timeline").at("latency").empty());
}

TEST(Scale, WhatItWouldDistortIsRefused) {
  const std::pair<std::string, std::string> cases[] = {
      {"--heap 8g --param max-size=32k --scale 64", "The largest that would do is 8"},
      {"--heap 8g --param live-size=1m --scale 64", "would keep only"},
      {"--workload trees --scale 2", "trees cannot be scaled"},
      {"--scale 3", "not a power of two"},
      {"--scale 2 --limit 'latency.p99<1ms'", "does not survive --scale"},
      {"--scale 2 --hlog /dev/null", "no effect with --scale"},
      {"--scale 2 --fault young-copy=0.1", "drawn for each object"},
      {"--heap 100g --scale 2", "a --scale of at least 4"}};
  for (const auto& [arguments, complaint] : cases) {
    const Finished refused = evaclab("run --simulate --workload churn " + arguments);
    EXPECT_EQ(refused.status, 2) << arguments;
    EXPECT_THAT(refused.err, ::testing::HasSubstr(complaint));
  }
}

}  // namespace
}  // namespace evaclab::testing
