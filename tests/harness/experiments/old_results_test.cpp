// What release 0.1.0 stored opens whole.

#include "tests/harness/experiments/support.hpp"

namespace evaclab::testing {
namespace {

const std::string kFixtures = source_path("tests/fixtures/0.1.0");

Json stored(const std::string& name) { return shell("cat " + name, kFixtures).json(); }

/// The keys and values of `before` that `after` lacks, as JSON pointers. It may have more.
std::vector<std::string> lost(const Json& before, const Json& after) {
  std::vector<std::string> paths;
  for (const Json& change : Json::diff(before, after)) {
    if (change["op"] != "add") paths.push_back(change["path"]);
  }
  return paths;
}

/// What `report` shows in each format, with a check that every run is in it.
Json reported(const std::string& name, std::ptrdiff_t runs, const std::string& text) {
  const TempFolder folder;
  const Finished finished = evaclab(
      "report " + kFixtures + "/" + name + " --json r.json --csv r.csv --html r.html --junit r.xml",
      folder.path());
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.err, "");
  EXPECT_THAT(finished.out, HasSubstr(text));
  EXPECT_EQ(lines_in(folder.read("r.csv")), runs + 1);
  EXPECT_EQ(count_of(parse_xml(folder.read("r.xml")), "//testcase"), runs);
  const Json document = Json::parse(folder.read("r.json"));
  EXPECT_THAT(folder.read("r.html"),
              AllOf(HasSubstr("\"version\":\"0.1.0\""), HasSubstr("</html>")));
  return document;
}

/// The statistics are worked out afresh, and only their wording and verdicts may change.
void expect_whole_comparison(Json before, const Json& after) {
  for (const char* worded : {"verdict", "notes"}) before.erase(worded);
  for (Json& comparison : before["comparisons"]) comparison.erase("verdict");
  EXPECT_THAT(lost(before, after), ::testing::IsEmpty());
}

TEST(OldResults, ARunWithItsTimelineAndCycles) {
  const Json run = stored("run.json");
  ASSERT_FALSE(run.at("timeline").empty() || run.at("cycles").empty());
  EXPECT_THAT(lost(run, reported("run.json", 1, "cache, 1 thread, open loop at 40,000/s")),
              ::testing::IsEmpty());
}

TEST(OldResults, AComparisonButForItsCycleRecords) {
  Json comparison = stored("compare.json");
  for (Json& arm : comparison["arms"]) {
    for (Json& run : arm["runs"]) run.erase("cycles");
  }
  expect_whole_comparison(comparison, reported("compare.json", 4, "mode=single is inconclusive"));
}

TEST(OldResults, TheFolderOfAComparison) {
  expect_whole_comparison(stored("compare.json"),
                          reported("compare-out", 4, "mode=single is inconclusive"));
  EXPECT_EQ(evaclab("report compare-out compare.json", kFixtures).out,
            evaclab("report compare.json", kFixtures).out);
}

TEST(OldResults, ASearchAndItsFolderButForTheCycleRecords) {
  Json search = stored("search.json");
  for (Json& trial : search["trials"]) trial.erase("cycles");
  for (const char* name : {"search.json", "search-out"}) {
    EXPECT_THAT(lost(search, reported(name, std::ssize(search["trials"]), search["verdict"])),
                ::testing::IsEmpty());
  }
}

TEST(OldResults, ASoakWithAFailedCase) {
  const Json soak = stored("soak.json");
  ASSERT_EQ(soak["cases"][0]["outcome"], "limit");
  EXPECT_THAT(lost(soak, reported("soak.json", 3, soak["cases"][0]["command"])),
              ::testing::IsEmpty());
}

TEST(OldResults, AScenarioGivesTheSameExperiment) {
  const Json now = document_of("compare " + kFixtures + "/scenario.toml");
  const Json then = stored("compare.json");
  for (const char* key : {"description", "seeds", "varied"}) EXPECT_EQ(now[key], then[key]);
  for (const char* key :
       {"workload", "heap", "mode", "young", "rate", "warmup", "duration", "limit"}) {
    EXPECT_EQ(now["arms"][0]["config"][key], then["arms"][0]["config"][key]) << key;
  }
  EXPECT_EQ(now["arms"][0]["config"]["params"]["live"], 20);
}

TEST(OldResults, AreCheckedAgainstTheirPlanAndNeverResumed) {
  const TempFolder folder;
  std::filesystem::copy(kFixtures + "/compare-out", folder.path());
  expect_refusal("compare " + kFixtures + "/scenario.toml --out " + folder.path(),
                 "another experiment");
  folder.write("arm-1-seed-1.json", folder.read("arm-2-seed-1.json"));
  expect_refusal("report " + folder.path(), "mode is \"generational\" in one");
}

}  // namespace
}  // namespace evaclab::testing
