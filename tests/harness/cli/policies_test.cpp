#include <set>

#include "tests/harness/engines/runs.hpp"

namespace evaclab::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;

const std::string kLoad =
    " --workload cache --heap 8m --param live=30 --simulate --ops 3000 --warmup 0s ";

Json policy_parameter(const Json& configured, const std::string& name) {
  return configured.at("config").at("policy-params").at(name);
}

TEST(ListPolicies, ShowsEveryKindAndEachParametersRange) {
  const Finished listed = evaclab("list policies");
  ASSERT_EQ(listed.status, 0) << listed.err;
  for (const char* choice :
       {"--trigger costs: ", "--collection-set garbage-first: ", "--budgeting demand: ",
        "--tenuring cost: ", "--lab-sizing fair: ", "--generation-sizing adaptive: ",
        "--pacing assist: ", "--recovery escalation: "}) {
    EXPECT_THAT(listed.out, HasSubstr(choice));
  }
  EXPECT_THAT(listed.out,
              ContainsRegex(R"(futile-compactions[^[]+\[1\s+to\s+100;\s+default:\s+3\])"));
}

TEST(PolicyParameter, ChangesTheRunAndIsInItsResultAndItsCommand) {
  const Json usual = run_result(kLoad);
  const Json changed = run_result(kLoad + "--policy-param learning-free=30");
  EXPECT_EQ(policy_parameter(usual, "learning-free"), 70);
  EXPECT_EQ(policy_parameter(changed, "learning-free"), 30);
  EXPECT_NE(changed.at("event-hash"), usual.at("event-hash"));
  EXPECT_EQ(shell(text_at(changed, "command") + " --json -").json().at("event-hash"),
            changed.at("event-hash"));
}

TEST(PolicyParameter, AResultHasOnlyThoseOfThePoliciesInForce) {
  const Json parameters = run_result(kLoad + "--trigger costs").at("config").at("policy-params");
  EXPECT_TRUE(parameters.contains("futile-compactions"));
  EXPECT_FALSE(parameters.contains("spike-allowance"));
}

TEST(PolicyParameter, AMistakeExits2AndIsNamed) {
  const std::pair<std::string, std::string> cases[] = {
      {"run --policy-param spike-allowence=5", "did you mean 'spike-allowance'?"},
      {"run --policy-param spike-allowance=500", "0 to 100"},
      {"run --policy-param spike-allowance=much", "not a number"},
      {"run --policy-param spike-allowance", "NAME=VALUE"},
      {"run --policy-param spike-allowance=5 --trigger costs", "no effect with --trigger costs"},
      {"compare --vary spike-allowence=5,20", "did you mean 'spike-allowance'?"},
      {"compare --vary spike-allowance=5,500", "0 to 100"},
      {"compare --vary spike-allowance=5,20 --trigger costs", "no effect with --trigger costs"},
  };
  for (const auto& [command, complaint] : cases) {
    const Finished run = evaclab(command + kLoad);
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, HasSubstr(complaint));
  }
}

TEST(PolicyParameter, AScenarioSetsItAndTheCommandLineOverridesThat) {
  const TempFolder folder;
  const std::string scenario =
      folder.write("a.toml", "[policy-params]\nlearning-free = 30\nlongest-old-turn = \"5ms\"\n");
  const Json result = run_result(scenario + kLoad + "--policy-param learning-free=40");
  EXPECT_EQ(policy_parameter(result, "learning-free"), 40);
  EXPECT_EQ(policy_parameter(result, "longest-old-turn"), 0.005);

  const Finished refused =
      evaclab("run " + folder.write("b.toml", "[policy-params]\nlearning-free = 101\n") + kLoad);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("b.toml:2"), HasSubstr("out of range")));
}

TEST(PolicyParameter, EachArmRunsWithItsOwnValue) {
  for (const char* name : {"learning-free", "policy-param.learning-free"}) {
    const Json arms =
        evaclab(fmt::format("compare {} --runs 2 --vary {}=30,60 --json -", kLoad, name))
            .json()
            .at("arms");
    ASSERT_EQ(arms.size(), 2);
    EXPECT_EQ(arms[1].at("label"), fmt::format("{}=60", name));
    EXPECT_EQ(policy_parameter(arms[0].at("runs").at(0), "learning-free"), 30);
    EXPECT_EQ(policy_parameter(arms[1].at("runs").at(0), "learning-free"), 60);
  }
}

TEST(PolicyParameter, IsLeftOutOfAnArmWhosePolicyLacksIt) {
  const Finished compared = evaclab(
      "compare --runs 2 --policy-param spike-allowance=7 --vary trigger=statistics,costs "
      "--json -" +
      kLoad);
  ASSERT_EQ(compared.status, 0) << compared.err;
  const Json arms = compared.json().at("arms");
  EXPECT_EQ(policy_parameter(arms.at(0), "spike-allowance"), 7);
  EXPECT_FALSE(arms.at(1).at("config").at("policy-params").contains("spike-allowance"));
}

TEST(DrawnRun, FollowsItsSeedKeepsWhatIsGivenAndSpellsOutTheRest) {
  std::set<Json> collectors;
  for (int seed = 1; seed <= 3; ++seed) {
    const std::string arguments =
        fmt::format("{} --draw on --evac-waste 1.7 --seed {}", kLoad, seed);
    const Json drawn = run_result(arguments);
    EXPECT_EQ(run_result(arguments).at("config"), drawn.at("config"));

    const std::string command = text_at(drawn, "command");
    EXPECT_THAT(command, AllOf(HasSubstr("--evac-waste 1.7"), Not(HasSubstr("--draw"))));
    EXPECT_EQ(shell(command + " --json -").json().at("event-hash"), drawn.at("event-hash"));

    Json config = drawn.at("config");
    config.erase("seed");
    collectors.insert(config);
  }
  EXPECT_EQ(collectors.size(), 3);
}

TEST(DrawnRun, NeedsACollector) {
  const Finished run = evaclab("run --draw on --mode none");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("--draw has no effect with --mode none"));
}

}  // namespace
}  // namespace evaclab::testing
