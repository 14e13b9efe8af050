#include <gmock/gmock.h>

#include "tests/policy_effects/readings.hpp"

namespace evaclab::testing {
namespace {

using ::testing::HasSubstr;

Json evac_waste(const std::string& more) {
  return run_result("evac-waste --simulate --duration 500ms " + more);
}

TEST(Jdk25OnEvacWaste, RunsFutileMixedCyclesNamesTheirCauseAndItsAdviceEndsThem) {
  const Json result = evac_waste("--preset jdk25");
  ASSERT_EQ(result["pathologies"].size(), 1U);
  const Json& found = result["pathologies"][0];
  EXPECT_EQ(found["name"], "futile-mixed-cycles");
  EXPECT_THAT(found["evidence"].get<std::string>(), HasSubstr("is all tails of regions"));
  const auto advice = found["advice"].get<std::string>();
  const Json advised = evac_waste("--preset jdk25 " + advice.substr(advice.find("--")));
  EXPECT_LT(metric("cycles.young")(advised), metric("cycles.young")(result) / 5);
}

TEST(Jdk25OnEvacWaste, DegeneratesOnlyWithoutOverflowAndAtTheLowerFactor) {
  const auto degenerated = [](const std::string& more) {
    return metric("cycles.degenerated")(evac_waste("--preset jdk25 " + more));
  };
  EXPECT_EQ(degenerated(""), 0);
  EXPECT_GT(degenerated("--evac-budget enforced"), 10);
  EXPECT_LE(degenerated("--evac-budget enforced --evac-waste 2"), 2);
}

TEST(JdkPresets, TakeTheJvmsSharesOfTheCores) {
  const Json config = evac_waste("--preset jdk27 --cores 16 --warmup 0s")["config"];
  EXPECT_EQ(config["gc-threads"], 4);
  EXPECT_EQ(config["parallel-gc-threads"], 8);
}

TEST(JdkPresets, AnOptionThatTheirBudgetsLackBringsInThePolicyThatHasIt) {
  EXPECT_EQ(evac_waste("--preset jdk25 --loans on")["config"]["budgeting"], "share");
  EXPECT_EQ(evac_waste("--preset jdk25 --reserve-sizing demand")["config"]["budgeting"], "demand");
}

}  // namespace
}  // namespace evaclab::testing
