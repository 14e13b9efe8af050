#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

using ::testing::HasSubstr;

/// Flags for a shop that is set up at once.
const std::string kTinyShop = "--heap 16m -dDictionarySize=100 -dNumProducts=10 -dNumCustomers=5 ";

TEST(ExtrememFlags, AnyFlagBringsTheOriginalsDefaults) {
  const Json config = run_result("--heap 128m --ops 1 -dKeywordSearchCount=2")["config"];
  EXPECT_EQ(config["workload"], "extremem");
  EXPECT_EQ(config["seed"], 42);
  EXPECT_EQ(config["warmup"], 0);
  EXPECT_EQ(config["rate"], 6);
  EXPECT_EQ(config["params"]["keyword-search-count"], 2);
  EXPECT_EQ(config["params"]["num-products"], 20'000);
  EXPECT_EQ(config["params"]["customer-think-time"], 200);
  EXPECT_EQ(config["params"]["product-replacement-count"], 64);
}

TEST(ExtrememFlags, TheSmallestLineOfItsReadmeRuns) {
  const Json result = run_result(
      "--simulate --heap 16m -dDictionarySize=100 -dServerThreads=1 -dCustomerThreads=1 "
      "-dNumProducts=10 -dNumCustomers=1 -dBrowsingHistoryQueueCount=1 "
      "-dSalesTransactionQueueCount=1 -dSimulationDuration=1m");
  EXPECT_EQ(result["config"]["duration"], 60);
  EXPECT_EQ(result["metrics"]["ops.count"], 1);
  EXPECT_EQ(result["operations"]["serve-sales"]["count"], 30);
}

TEST(ExtrememFlags, TwentyThousandCustomersShareTwoThreads) {
  const Json result = run_result(
      "--simulate --threads 2 --heap 64m -dCustomerThreads=20000 -dCustomerPeriod=4s "
      "-dCustomerThinkTime=3s -dSimulationDuration=4s -dNumProducts=500 -dKeywordSearchCount=1");
  EXPECT_NEAR(result["metrics"]["ops.count"].get<double>(), 20'000, 20);
}

TEST(ExtrememFlags, LongOptionsWinAndIdleFlagsAreNoted) {
  const Finished run = evaclab("run " + kTinyShop +
                               "--ops 1 --json - --param num-products=7 -dSimulationDuration=20m "
                               "-dReportCSV=true -dInitializationDelay=50ms -dallowanymatch=FALSE");
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(run.json()["config"]["params"]["num-products"], 7);
  EXPECT_EQ(run.json()["config"]["params"]["allow-any-match"], false);
  for (const std::string flag :
       {"NumProducts=10", "SimulationDuration=20m", "ReportCSV=true", "InitializationDelay=50ms"}) {
    EXPECT_THAT(run.err, HasSubstr("-d" + flag + " changes nothing"));
  }
}

TEST(ExtrememFlags, LiveReplacesTheOriginalsSizes) {
  const Json result = run_result("--heap 16m --ops 1 --param live=20 -dFastAndFurious=true");
  EXPECT_LT(result["metrics"]["bytes.live"], 4 << 20);
}

TEST(ExtrememFlags, ALatencyGoalSearchesForTheRate) {
  const Finished search =
      evaclab("run --simulate --json - " + kTinyShop +
              "-dCustomerThreads=500 -dCustomerPeriod=100ms -dCustomerThinkTime=10ms "
              "-dSimulationDuration=50ms -dMaxP50CustomerPrepMicroseconds=2000");
  ASSERT_EQ(search.status, 0) << search.err;
  const Json result = search.json();
  EXPECT_GT(result["found"], 0);
  EXPECT_THAT(result["trials"][0]["config"]["limit"].get<std::vector<std::string>>(),
              ::testing::ElementsAre("latency.p50<=2000us", "ops.missed<=500"));
}

TEST(ExtrememFlags, AGoalOfZeroIsNone) {
  EXPECT_EQ(run_result(kTinyShop + "--ops 1 -dMaxP99_9CustomerPrepMicroseconds=0")["outcome"],
            "ok");
}

TEST(ExtrememFlags, ADictionaryFileMayBeSavedOnAnySystem) {
  const TempFolder folder;
  const auto checksum = [&](std::string_view words) {
    return run_result(
        "--heap 16m --ops 20 --rate 0 -dNumProducts=9 -dNumCustomers=4 -dDictionarySize=3 "
        "-dDictionaryFile=" +
        folder.write("words", words))["checksum"];
  };
  const Json clean = checksum("pear\napple\ncafé\n");
  EXPECT_EQ(checksum("\xEF\xBB\xBFpear \r\n\r\napple\r\napple\r\n\tcafé"), clean);
  EXPECT_NE(checksum("plum\napple\ncafé\n"), clean);
}

TEST(WorkloadParameters, BadOnesAreRefusedByName) {
  const TempFolder folder;
  const std::string file = "-dDictionaryFile=";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"-dFastAndFurious=true -dPhasedUpdates=true", "choose one"},
      {"-dCustomerThinkTime=4m", "shorter than customer-period"},
      {"-dBuyThreshold=0.7", "more than 1"},
      {"-dServerPeriod=15s", "customer-replacement-period must be longer"},
      {"-dProductReplacementPeriod=2s", "product-replacement-period must be longer"},
      {"-dServerThreads=9", "queue-count must not exceed"},
      {"-dCustomerThreads=9", "queue-count must not exceed"},
      {"-dDictionarySize=0", "-dDictionarySize=0: 0 is out of range"},
      {"-dNumProducts=0", "out of range"},
      {"-dNumCustomers=0", "out of range"},
      {"-dPhasedUpdateInterval=0s", "out of range"},
      {"-dDictionarySize=99", "too small for num-customers"},
      {"-dDictionarySize=100 -dProductNameLength=2", "too small for num-products"},
      {"-dMaxArrayLength=1", "0 or at least 2"},
      {"-dMaxP50CustomerPrepMicroseconds=1s", "whole number"},
      {"-dNumProduct=5", "did you mean 'NumProducts'"},
      {"-dNumProducts", "-dNumProducts"},
      {"-dNumProducts=5 --workload cache", "--workload is cache"},
      {file + folder / "absent", "cannot open"},
      {file + folder.path(), "no words"},
      {file + folder.write("short", "a b c"), "only 3 different words"},
      {file + folder.write("wide", std::string("a\0b\0", 4)), "not UTF-8"},
      {"--workload churn --param min-size=2k --param max-size=1k", "must not exceed max-size"},
      {"--workload churn --param mid-share=0.6 --param long-share=0.6", "add up to more"},
      {"--workload churn --param mid-share=0.5 --param live=1", "more than live"},
  };
  for (const auto& [arguments, complaint] : cases) {
    const Finished run = evaclab("run " + arguments);
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_THAT(run.err, HasSubstr(complaint)) << arguments;
  }
}

}  // namespace
}  // namespace evaclab::testing
