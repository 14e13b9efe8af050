#include <fmt/core.h>
#include <gtest/gtest.h>

#include <string>

#include "tests/policy_effects/readings.hpp"

// What the policies believe must stay within what the settings and the load allow.

namespace evaclab::testing {
namespace {

Json from_the_start(const std::string& arguments) {
  return run_result("--simulate --warmup 0s " + arguments);
}

/// In MiB/s, as the trigger's reason gives it; zero if it names none.
double believed_rate(const Json& cycle) {
  const std::string reason = cycle.at("reason");
  const std::size_t unit = reason.find(" MiB/s");
  return unit == std::string::npos ? 0 : std::stod(reason.substr(reason.rfind(' ', unit - 1)));
}

TEST(TenuringThreshold, KeepsToItsMaximumBeforeAnythingIsEvacuated) {
  for (const char* rule : {"mortality", "mortality-jdk26", "cost"}) {
    const Json result = from_the_start(fmt::format(
        "--preset jdk25 --workload churn --param live=15 --param mid-share=0 --param long-share=0 "
        "--heap 32m --duration 2s --census evacuation --max-tenuring-age 2 --tenuring {}",
        rule));
    EXPECT_LE(largest(at("/tenuring-threshold"))(result), 2) << rule;
    EXPECT_GT(metric("bytes.promoted")(result), 0) << rule;
  }
}

TEST(AllocationRate, CountsALargeArrayForItsBytesAlone) {
  const Json result = from_the_start(
      "--workload churn --heap 64m --param live=20 --param allocation-rate=100 "
      "--param large-share=0.05 --param large-size=12m --duration 5s");
  // Set-up allocates as fast as it can.
  const double highest = largest([](const Json& cycle) {
    return cycle.at("start") > 0.1 ? believed_rate(cycle) : 0.0;
  })(result);
  EXPECT_GT(highest, 100);
  // The load, and one array in a sampling period of 100 ms, with the trigger's margin.
  EXPECT_LT(highest, 1.5 * (100 + 12 / 0.1));
}

TEST(AllocationRate, StartsNoCycleForMemoryThatTheLastOneSaw) {
  const Json result = from_the_start(
      "--workload stress --heap 64m --param slots=0 --param min-size=26m --param max-size=26m "
      "--param batch=1 --rate 10 --ops 20");
  EXPECT_LE(metric("cycles.young")(result), 2 * 20);
}

TEST(AllocationSpike, StartsCyclesAtEachRiseOfASquareWave) {
  const Json result = from_the_start(
      "--workload churn --heap 32m --param live=20 --param allocation-rate=1000 "
      "--param mid-lifetime=20ms --param schedule=square --param idle-level=0.1 "
      "--param schedule-period=1s --duration 2s");
  for (const double rise : {0.5, 1.5}) {
    const auto soon_after_it = [&](const Json& cycle) {
      const double since = at("/start")(cycle) - rise;
      return cycle.at("trigger") == "allocation-spike" && since > 0 && since < 0.2;
    };
    EXPECT_GT(total(soon_after_it)(result), 0) << rise;
  }
}

}  // namespace
}  // namespace evaclab::testing
