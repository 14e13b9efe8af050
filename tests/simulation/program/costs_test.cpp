#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

const std::string kPricedLoad =
    "--simulate --workload churn --heap 32m --warmup 0s --duration 500ms --guaranteed-interval "
    "50ms ";

double mean_time_in(const char* phase, const Json& result) {
  double sum = 0;
  for (const Json& cycle : result.at("cycles")) sum += cycle.at("phases").value(phase, 0.0);
  return sum / static_cast<double>(result.at("cycles").size());
}

TEST(Costs, TheDefaultFollowsThePresetAndIsRecorded) {
  const Json ours = run_result(kPricedLoad);
  const Json jdk = run_result(kPricedLoad + "--preset jdk27");
  EXPECT_EQ(ours.at("config").at("costs"), "native");
  EXPECT_EQ(jdk.at("config").at("costs"), "jdk25");
  EXPECT_NE(ours.at("machine").at("cost-table"), jdk.at("machine").at("cost-table"));
  EXPECT_EQ(ours.at("simulated-work").at("root-card"), 0);
  EXPECT_GT(jdk.at("simulated-work").at("root-card-skipped"), 0);
}

TEST(Costs, AFactorChangesItsOwnPhaseAlone) {
  const std::string load = kPricedLoad + "--mode single ";
  const Json usual = run_result(load);
  const Json slow = run_result(load + "--costs 'native marking=3'");
  EXPECT_NEAR(mean_time_in("mark", slow) / mean_time_in("mark", usual), 3, 0.3);
  EXPECT_NEAR(mean_time_in("update-refs", slow) / mean_time_in("update-refs", usual), 1, 0.1);
}

TEST(Costs, AFileAScenarioAndTheirPrintedCommandAreOneRun) {
  const TempFolder folder;
  const std::string file = folder.write("slow.toml", "[costs]\nbase = 'jdk25'\nmark-far = 900\n");
  const Json first = run_result(kPricedLoad + "--costs " + file);
  EXPECT_EQ(first.at("config").at("costs"), "jdk25 mark-far=900");
  EXPECT_NE(run_result(kPricedLoad + "--costs jdk25").at("event-hash"), first.at("event-hash"));
  for (const std::string& scenario : {file, folder.write("beside.toml", "costs = 'slow.toml'")})
    EXPECT_EQ(run_result(fmt::format("{} {}", scenario, kPricedLoad)).at("event-hash"),
              first.at("event-hash"));
  folder.write("slow.toml", "");
  EXPECT_EQ(shell(first.at("command").get<std::string>() + " --json -").json().at("event-hash"),
            first.at("event-hash"));
}

TEST(Costs, AnExperimentIsNotResumedWithAnotherTable) {
  const TempFolder folder;
  const std::string compare = "compare " + kPricedLoad + "--vary evac-waste=1.2,2 --runs 1 --out " +
                              folder / "out" + " --costs " + folder / "costs.toml";
  folder.write("costs.toml", "[costs]\nfixed = 2\n");
  ASSERT_EQ(evaclab(compare).status, 0);
  EXPECT_THAT(folder.read("out/arm-1-seed-1.json"), ::testing::HasSubstr("native fixed=2"));
  folder.write("costs.toml", "[costs]\nfixed = 3\n");
  EXPECT_THAT(evaclab(compare).err, ::testing::HasSubstr("costs is \"native fixed="));
}

TEST(Costs, BadTablesAreRefused) {
  const TempFolder folder;
  const std::string good = folder.write("good.toml", "[costs]\nload = 2\n");
  const std::pair<std::string, std::string> cases[] = {
      {"--simulate --costs jdk2", "did you mean 'jdk25'"},
      {"--simulate --costs 'native markin=2'", "did you mean 'marking'"},
      {"--simulate --costs load=-1", "load: "},
      {"--simulate --costs " + folder / "absent.toml", "absent.toml"},
      {"--simulate --costs " + folder.write("none.toml", "heap = '1g'"), "has no [costs]"},
      {"--simulate " + folder.write("bad.toml", "[costs]\nload = 'x'"), "bad.toml:2: load"},
      {"--simulate --costs " + good + " --json " + good, "would overwrite the cost file"},
      {"--costs jdk25", "no effect without --simulate"}};
  for (const auto& [arguments, complaint] : cases) {
    const Finished refused = evaclab("run " + arguments);
    EXPECT_EQ(refused.status, 2) << arguments;
    EXPECT_THAT(refused.err, ::testing::HasSubstr(complaint));
  }
}

}  // namespace
}  // namespace evaclab::testing
