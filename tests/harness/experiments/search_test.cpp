#include <cmath>

#include "tests/harness/experiments/support.hpp"

namespace evaclab::testing {
namespace {

const std::string kRateSearch =
    "search --find rate --simulate --duration 300ms --rate 4000" + kScripted;

TEST(Search, FindsTheRateThatEachArmSustains) {
  const Json document = document_of(kRateSearch + "--vary cost=100us,400us");
  EXPECT_NEAR(document["arms"][0]["found"], 10'000, 700);
  EXPECT_NEAR(document["arms"][1]["found"], 2'500, 180);
  EXPECT_EQ(document["found"], document["arms"][0]["found"]);
}

TEST(Search, RepeatsTheTrialsOnBothSidesOfTheEdge) {
  const Json document = document_of(kRateSearch + "--limit 'latency.p99<300us' --runs 5");
  const Json& curve = document["arms"][0]["curve"];
  const auto edge = std::find_if(curve.begin(), curve.end(),
                                 [&](const Json& p) { return p["value"] == document["found"]; });
  ASSERT_LT(edge + 1, curve.end());
  EXPECT_LT(document["found"], 9'500);
  EXPECT_EQ(edge[0]["passed"], 3);
  EXPECT_LT(edge[0]["metrics"]["latency.p99"], 300e-6);
  EXPECT_EQ(edge[1]["trials"].get<int>() - edge[1]["passed"].get<int>(), 3);
  EXPECT_LE(edge[1]["value"], edge[0]["value"].get<double>() * 1.05);
}

TEST(Search, FindsTheSmallestHeapForOneLoad) {
  const Json document = document_of(
      "search --find heap --workload churn --heap 16m --param live=25 --simulate --ops 200 "
      "--warmup 0s --runs 1 --precision 10");
  EXPECT_THAT(document["found"], AllOf(Ge(4 << 20), Le(8 << 20)));
  for (const Json& trial : document["trials"]) {
    EXPECT_EQ(trial["config"]["params"]["live-size"], 4 << 20);
  }
  EXPECT_EQ(document["arms"][0]["curve"][0]["failure"], "out-of-memory");
}

TEST(Search, FailsWhenNothingHolds) {
  const Json document = document_of(kRateSearch + "--limit 'latency.max<1us'", 1);
  EXPECT_TRUE(document["found"].is_null());
  EXPECT_THAT(document["verdict"], StartsWith("No rate from"));
}

TEST(Search, WarehouseGetsTheGeometricMeanOfFiveLimits) {
  const Json document = document_of(
      "search --find rate --workload warehouse --heap 16m --param live=20 --simulate "
      "--duration 60ms --warmup 0s --rate 100000 --runs 1 --precision 50");
  const Json& score = document["arms"][0]["score"];
  ASSERT_EQ(score["rates"].size(), 5);
  double product = 1;
  for (const Json& entry : score["rates"]) product *= entry["rate"].get<double>();
  EXPECT_NEAR(score["value"], std::pow(product, 0.2), 1e-3);
  EXPECT_LE(score["rates"][0]["rate"], score["rates"][4]["rate"]);
}

TEST(Search, ExtrememsLatencyGoalStartsOne) {
  const Json document = document_of(
      "run -dDictionarySize=100 -dServerThreads=1 -dCustomerThreads=10 -dNumProducts=10 "
      "-dNumCustomers=10 -dBrowsingHistoryQueueCount=1 -dSalesTransactionQueueCount=1 "
      "-dCustomerPeriod=10ms -dCustomerThinkTime=5ms -dSimulationDuration=100ms "
      "-dMaxP50CustomerPrepMicroseconds=500 --heap 8m --simulate --precision 50 --runs 1");
  EXPECT_EQ(document["find"], "rate");
  EXPECT_GT(document["found"], 0);
  EXPECT_EQ(document["arms"][0]["bounded"], true);
}

TEST(Search, ResumesAndIsReportedFromItsFolder) {
  const TempFolder folder;
  const std::string command = kRateSearch + "--precision 100 --out " + folder.path();
  const Finished first = evaclab(command);
  const std::string trial = folder / "arm-1-rate-4000-seed-1.json";
  const auto written = std::filesystem::last_write_time(trial);
  EXPECT_EQ(evaclab(command).out, first.out);
  EXPECT_EQ(std::filesystem::last_write_time(trial), written);
  EXPECT_EQ(evaclab("report " + folder.path()).out, first.out);
}

TEST(Search, RefusesBadInput) {
  expect_refusal("search", "--find");
  expect_refusal("search --find heap --vary heap=64m,128m", "contradicts");
}

}  // namespace
}  // namespace evaclab::testing
