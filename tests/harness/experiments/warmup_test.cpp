// An experiment has one warm-up, which pilot runs find unless it is given.

#include <set>

#include "tests/harness/experiments/support.hpp"

namespace evaclab::testing {
namespace {

/// The lower its rate, the longer this takes to settle.
const std::string kSmallCache =
    " --simulate --workload cache --preset tuned --heap 8m --param live=5 --duration 20ms ";
const std::string kTwoRates = "compare --vary rate=8000,2000 --runs 2" + kSmallCache;

std::set<Json> warmups_of(const Json& document) {
  std::set<Json> warmups;
  for (const Json& arm : document["arms"]) {
    warmups.insert(arm["config"]["warmup"]);
    for (const Json& run : arm["runs"]) warmups.insert(run["config"]["warmup"]);
  }
  return warmups;
}

TEST(WarmUp, EveryRunGetsTheLongestThatAnyArmNeeds) {
  const double slow = run_result(kSmallCache + "--rate 2000")["stages"]["warm-up"];
  ASSERT_GT(slow, run_result(kSmallCache + "--rate 8000")["stages"]["warm-up"].get<double>() + 0.1);
  const Json document = document_of(kTwoRates + "--vary threads=1,1");
  EXPECT_THAT(document.at("warmup").get<double>(), AllOf(Ge(slow), Le(slow + 0.1)));
  EXPECT_EQ(warmups_of(document), std::set{document["warmup"]});
  EXPECT_THAT(document["notes"], ::testing::Contains(HasSubstr("Every run warmed up for")));
  EXPECT_FALSE(document_of(kTwoRates + "--warmup 0s").contains("warmup"));
}

TEST(WarmUp, JobsAndResumesTakeThatOfThePlan) {
  const TempFolder folder;
  const std::string command = kTwoRates + "--out " + folder / "out ";
  ASSERT_EQ(evaclab(command + "--emit-jobs").status, 0);
  // No pilot would find this one.
  Json plan = Json::parse(folder.read("out/experiment.json"));
  plan.at("warmup") = 0.3;
  for (Json& arm : plan["arms"]) arm["config"]["warmup"] = 0.3;
  folder.write("out/experiment.json", plan.dump());

  const std::string jobs = evaclab(command + "--emit-jobs").out;
  EXPECT_THAT(jobs, HasSubstr("--warmup 300ms"));
  EXPECT_EQ(shell(jobs.substr(0, jobs.find('\n'))).status, 0);
  EXPECT_EQ(warmups_of(document_of(command)), std::set{Json(0.3)});
  expect_refusal(command + "--warmup 0s", "warmup is 0.3 in one");
}

TEST(WarmUp, BlocksThatStartTogetherAgreeOnOne) {
  const TempFolder folder;
  Process other("evaclab " + kTwoRates + "--block 1 --out " + folder.path());
  EXPECT_EQ(evaclab(kTwoRates + "--block 2 --out " + folder.path()).status, 0);
  EXPECT_EQ(other.wait().status, 0);
  const Json document = document_of("report --fail-on-worse " + folder.path());
  EXPECT_EQ(warmups_of(document), std::set{document.at("warmup")});
}

TEST(WarmUp, BlocksInSeparateFoldersMergeThoughTheirPilotsDiffered) {
  const TempFolder folder;
  ASSERT_EQ(evaclab(kTwoRates + "--block 1 --out " + folder / "1").status, 0);
  Json plan = Json::parse(folder.read("1/experiment.json"));
  plan.at("warmup") = 0.3;
  for (Json& arm : plan["arms"]) arm["config"]["warmup"] = 0.3;
  std::filesystem::create_directory(folder / "2");
  folder.write("2/experiment.json", plan.dump());
  ASSERT_EQ(evaclab(kTwoRates + "--block 2 --out " + folder / "2").status, 0);
  EXPECT_THAT(document_of("report --fail-on-worse " + folder.path())["notes"],
              ::testing::Contains(HasSubstr("warmed up for 300 ms to")));
}

TEST(WarmUp, ASearchFixesOneToo) {
  const Json document =
      document_of("search --find heap --precision 100 --runs 1 --rate 2000" + kSmallCache);
  EXPECT_GT(document.at("warmup"), 1);
  for (const Json& trial : document["trials"]) {
    EXPECT_EQ(trial["config"]["warmup"], document["warmup"]);
  }
}

TEST(WarmUp, APilotThatFailsLeavesTheRunsToSayHow) {
  const Json document = document_of(
      "compare --vary trouble=none,killed --runs 1 --simulate --ops 9 "
      "--heap 4m --plugin '" SCRIPTED_PLUGIN "'",
      4);
  EXPECT_EQ(document["arms"][1]["outcomes"], Json({{"crash", 1}}));
  EXPECT_THAT(document["notes"], ::testing::Contains(HasSubstr("the pilot of trouble=killed")));
}

}  // namespace
}  // namespace evaclab::testing
