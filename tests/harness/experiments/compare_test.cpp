#include "tests/harness/experiments/support.hpp"

namespace evaclab::testing {
namespace {

std::vector<std::string> primary_verdicts(const Json& document) {
  std::vector<std::string> verdicts;
  for (const Json& comparison : document["comparisons"]) {
    if (comparison["primary"] == true) verdicts.push_back(comparison["verdict"]);
  }
  return verdicts;
}

TEST(Compare, JudgesEachArmAgainstTheFirstWithHolmsCorrection) {
  const Json document = document_of(
      "compare --vary cost=100us,50us,200us,100us --rate 0 --metric latency.p50" + kQuickRuns);
  EXPECT_THAT(primary_verdicts(document), ::testing::ElementsAre("better", "worse", "equivalent"));
  EXPECT_EQ(document["arms"][3]["label"], "cost=100us #2");
  EXPECT_THAT(document["verdict"],
              StartsWith("cost=50us is better than cost=100us: median latency"));

  const Json& halved = document["comparisons"][0];
  EXPECT_NEAR(halved["estimate"], 0.5, 0.1);
  EXPECT_THAT(halved["estimate"], AllOf(Ge(halved["low"]), Le(halved["high"])));
  EXPECT_DOUBLE_EQ(halved["p"], 3 * 2.0 / 1024);
}

TEST(Compare, EachSeedRunsEveryArmAndEachRunCanBeRepeated) {
  const Json document = document_of("compare --vary threads=1,2 --runs 3 --seed 7" + kQuickRuns);
  for (const Json& arm : document["arms"]) {
    ASSERT_EQ(arm["runs"].size(), 3);
    for (std::size_t i = 0; i < 3; ++i) EXPECT_EQ(arm["runs"][i]["config"]["seed"], 7 + i);
  }
  const Json& run = document["arms"][1]["runs"][2];
  const Json again = shell(run["command"].get<std::string>() + " --json -").json();
  EXPECT_EQ(again["event-hash"], run["event-hash"]);
  EXPECT_FALSE(run["cycles"].empty());
  EXPECT_EQ(again["cycles"], run["cycles"]);
}

TEST(Compare, NamesJoinedByColonsVaryInStep) {
  const Json document = document_of(
      "compare --runs 1 --vary min-tenuring-age:max-tenuring-age=1:15,7:7 --vary threads=1,2" +
      kQuickRuns);
  ASSERT_EQ(document["arms"].size(), 4);
  EXPECT_EQ(document["arms"][2]["label"], "min-tenuring-age=7 max-tenuring-age=7 threads=1");
  EXPECT_EQ(document["arms"][1]["runs"][0]["config"]["max-tenuring-age"], 15);
  EXPECT_EQ(document["arms"][2]["runs"][0]["config"]["max-tenuring-age"], 7);
  expect_refusal("compare --vary threads:heap=1:8m,2", "'2' needs a value for each of the 2 names");
  expect_refusal("compare --vary threads:threads=1:1,2:2", "twice");
}

TEST(Compare, AGridHasEveryCombinationAndOneLoad) {
  const Json document = document_of(
      "compare --workload churn --simulate --ops 50 --warmup 0s --runs 1 --vary heap=8m,16m "
      "--vary loans=on,off");
  ASSERT_EQ(document["arms"].size(), 4);
  EXPECT_EQ(document["arms"][2]["label"], "heap=16m loans=on");
  const Json& small = document["arms"][0]["runs"][0]["config"];
  const Json& large = document["arms"][2]["runs"][0]["config"];
  EXPECT_EQ(large["heap"], 16 << 20);
  EXPECT_EQ(large["params"], small["params"]);
  EXPECT_EQ(large["rate"], small["rate"]);
}

TEST(Compare, AHigherWasteFactorSavesTheCopiesOfItsScenario) {
  const Json document = document_of("compare evac-waste --simulate --runs 6 --duration 1s");
  EXPECT_THAT(document["verdict"],
              StartsWith("evac-waste=2.0 is better than evac-waste=1.2: evacuation failures"));
  for (const Json& arm : document["arms"]) {
    EXPECT_GT(arm["summary"]["bytes.allocated"]["low"], 3 * arm["config"]["heap"].get<double>());
    EXPECT_EQ(arm["summary"]["failures.allocation"]["median"], 0);
  }
}

TEST(Compare, AHigherWasteFactorCostsCyclesWhereNothingIsWasted) {
  const Json document =
      document_of("compare evac-waste-cost --simulate --runs 6 --duration 300ms --warmup 200ms");
  EXPECT_THAT(document["verdict"],
              AllOf(StartsWith("evac-waste=2.0 is worse"), HasSubstr("young cycles +")));
}

TEST(Compare, SaysWhenThereAreTooFewRuns) {
  const Finished finished = evaclab("compare --vary cost=100us,10us --runs 5" + kQuickRuns);
  EXPECT_THAT(finished.err, HasSubstr("fewer than 6 runs"));
  EXPECT_THAT(finished.out, StartsWith("cost=10us is inconclusive"));
}

TEST(Compare, ShowsNoPercentileWithTooFewValuesBeyondIt) {
  const Json document =
      document_of("compare --vary threads=1,2 --runs 1" + kQuickRuns + "--ops 500");
  EXPECT_EQ(document["metric"], "latency.p50");
  EXPECT_FALSE(document["arms"][0]["summary"].contains("latency.p99"));
}

TEST(Compare, SaysWhenTheSettingWasNotExercised) {
  const Json document =
      document_of("compare --vary evac-waste=2,3 --runs 6 --evac-reserve 40" + kQuickRuns);
  EXPECT_EQ(document["metric"], "gc.cpu");
  EXPECT_THAT(document["verdict"], HasSubstr("did not exercise this setting"));
}

TEST(Compare, TheGateFailsOnlyOnWorse) {
  const std::string gate = " --runs 6 --fail-on-worse --junit -" + kQuickRuns;
  EXPECT_EQ(evaclab("compare --vary cost=100us,50us" + gate).status, 0);
  const Finished worse = evaclab("compare --vary cost=100us,200us" + gate);
  EXPECT_EQ(worse.status, 1);
  EXPECT_EQ(count_of(parse_xml(worse.out), "//testcase/failure[@type='worse']"), 1);
}

TEST(Compare, ALimitAppliesToEveryRun) {
  const Json document = document_of(
      "compare --vary cost=10us,500us --runs 2 --limit 'latency.p50<100us'" + kQuickRuns, 1);
  EXPECT_EQ(document["arms"][0]["outcomes"], Json({{"ok", 2}}));
  EXPECT_EQ(document["arms"][1]["outcomes"], Json({{"limit", 2}}));
}

TEST(Compare, AnArmThatCrashesIsWorseAndItsRunsAreShown) {
  const TempFolder folder;
  const Json document = document_of(
      "compare --vary trouble=none,killed --runs 6 --junit " + folder / "j.xml" + kQuickRuns, 4);
  EXPECT_EQ(document["arms"][1]["outcomes"], Json({{"crash", 6}}));
  EXPECT_THAT(document["arms"][1]["runs"][0]["message"], HasSubstr("signal 9"));
  EXPECT_THAT(primary_verdicts(document), ::testing::ElementsAre("worse"));
  const pugi::xml_document xml = parse_xml(folder.read("j.xml"));
  EXPECT_EQ(count_of(xml, "//testsuite[@tests=12][@errors=6]/testcase/error"), 6);
}

TEST(Compare, RunningOutOfMemoryIsAnOutcome) {
  const Json document = document_of(
      "compare --workload churn --param live=60 --simulate --ops 20 --warmup 0s --runs 1 "
      "--vary heap=8m,4m",
      3);
  EXPECT_EQ(document["arms"][1]["outcomes"], Json({{"out-of-memory", 1}}));
  EXPECT_THAT(document["verdict"], HasSubstr("out-of-memory in 1 of 1 runs of heap=4m"));
}

TEST(Compare, ARunThatFreezesIsKilledAndCountedAsAHang) {
  const Json document = document_of(
      "compare --param trouble=freeze --vary threads=1,1 --runs 1 --timeout 300ms" + kQuickRuns, 4);
  EXPECT_EQ(document["outcome"], "hang");
  EXPECT_THAT(document["arms"][0]["runs"][0]["message"], HasSubstr("thread "));
}

TEST(Compare, LabelsStayText) {
  const TempFolder folder;
  const Json document = document_of("compare --vary 'label==1+1,\"<b>&\x01\xff' --runs 1 --csv " +
                                    folder / "r.csv" + " --junit " + folder / "j.xml" + kQuickRuns);
  EXPECT_EQ(document["arms"][0]["label"], "label==1+1");
  EXPECT_THAT(folder.read("r.csv"), AllOf(HasSubstr(",'=1+1,"), HasSubstr(",\"\"\"<b>&")));
  EXPECT_EQ(lines_in(folder.read("r.csv")), 3);
  EXPECT_EQ(count_of(parse_xml(folder.read("j.xml")),
                     "//testcase[@name='label=\"<b>&?\xef\xbf\xbd, seed 1']"),
            1);
}

TEST(Compare, RefusesBadInput) {
  expect_refusal("compare", "needs --vary");
  expect_refusal("compare --vary evac-waste=2", "two or more values");
  expect_refusal("compare --vary evac-wast=1,2", "did you mean 'evac-waste'");
  expect_refusal("compare --vary evac-waste=2,0.5", "1 to 100");
  expect_refusal("compare --vary evac-waste=1,2 --evac-waste 3", "no effect");
  expect_refusal("compare --vary evac-waste=1,2 --mode none", "no effect");
  expect_refusal("compare --vary threads=1,2 --vary threads=3,4", "twice");
  expect_refusal("compare --vary seed=1,2", "--runs");
  expect_refusal("compare --vary runs=1,2", "does not shape a run");
  expect_refusal("compare --vary threads=1,2 --metric pause.mx", "pause.max");
  expect_refusal("compare --vary threads=1,2 --block 11", "from 1 to 10");
  expect_refusal("compare --vary threads=1,2 --out /dev/null/results", "cannot make");
}

TEST(Run, WritesJunitAndCsv) {
  const TempFolder folder;
  const Finished finished =
      evaclab("run --limit 'ops.count<1' --junit j.xml --csv r.csv" + kQuickRuns, folder.path());
  EXPECT_EQ(finished.status, 1);
  const pugi::xml_document xml = parse_xml(folder.read("j.xml"));
  EXPECT_THAT(xml.select_node("//testcase/failure").node().text().get(),
              AllOf(HasSubstr("ops.count<1"), HasSubstr("Reproduce with: evaclab run")));
  EXPECT_THAT(folder.read("r.csv"), HasSubstr("\nscripted,1,limit,true,"));
}

}  // namespace
}  // namespace evaclab::testing
