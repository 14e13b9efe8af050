#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "harness/support/strings.hpp"
#include "tests/harness/reports/browser.hpp"
#include "tests/harness/reports/runs.hpp"
#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::Gt;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::SizeIs;

/// Would end the script, open an element and start a comment if it were taken for markup.
const std::string kMarkupLabel = "</script><b>&amp;<!--";
const std::string kBriefRuns = kSmallCache + " --simulate --cores 4 --warmup 0s --duration 100ms";

/// Runs a command that has the label in it, as the path of a scenario, and returns its page.
std::string page_of(const std::string& command, const std::string& options, int status = 0) {
  const TempFolder folder;
  shell("mkdir '<'", folder.path());
  folder.write(kMarkupLabel + ".toml", "seed = 5\n");
  const Finished finished = evaclab(
      joined({command, shell_line({kMarkupLabel + ".toml"}), options, "--html page.html"}, " "),
      folder.path());
  EXPECT_EQ(finished.status, status) << finished.err;
  return folder.read("page.html");
}

TEST(RunPage, DrawsEveryChartAndKeepsLabelsText) {
  const TempFolder folder;
  Json result = run_result(kTroubledRun);
  result["config"]["workload"] = kMarkupLabel;
  result["timeline"]["failures"].at(0)["trigger"] = "trigger " + kMarkupLabel;
  const OpenedPage page =
      open_page(evaclab("report --html - " + folder.write("r.json", result.dump())).out);

  EXPECT_THAT(page.charts, IsSupersetOf({"Heap occupancy over time",
                                         "Pauses, stalls, pacing and request latency over time",
                                         "Percentiles of request latency and pauses",
                                         "Minimum mutator utilisation by window length",
                                         "The young budget against its use",
                                         "LAB waste in each cycle", "Promotion in each cycle",
                                         "Age census with the tenuring threshold", "Region map"}));
  EXPECT_THAT(page.text, HasSubstr(kMarkupLabel + " · 32 MiB heap"));
  EXPECT_THAT(page.text, HasSubstr("trigger " + kMarkupLabel));
  EXPECT_THAT(page.text, HasSubstr("all times are simulated"));
  EXPECT_THAT(page.text, HasSubstr(result["timeline"]["failures"][0]["cause"]));
  EXPECT_THAT(page.text, HasSubstr(result["causes"].at(0)["advice"]));
  EXPECT_TRUE(page.slider_redraws);
  EXPECT_THAT(page.zoomed_from, AllOf(SizeIs(2), Each(Gt(0))));
}

TEST(RunPage, ReportGivesTheSamePageFromASavedResult) {
  const TempFolder folder;
  ASSERT_EQ(evaclab("run " + kRealRun + " --json run.json --html live.html", folder.path()).status,
            0);
  ASSERT_EQ(evaclab("report run.json --html saved.html", folder.path()).status, 0);
  ASSERT_THAT(folder.read("live.html"), HasSubstr("\"timeline\":"));
  EXPECT_TRUE(folder.read("live.html") == folder.read("saved.html"));
}

TEST(RunPage, SaysThatNothingWasCollectedAndThatTheHeapHadNotSettled) {
  const OpenedPage page = open_page(page_of(
      "run", "--simulate --workload cache --heap 64m --param live=2 --rate 10 --duration 1s", 0));
  EXPECT_THAT(page.text, HasSubstr("nothing was collected"));
  EXPECT_THAT(page.text, HasSubstr("the heap had not settled"));
}

TEST(RunPage, ShowsWhyARunEndedBeforeItsFirstRequest) {
  const OpenedPage page = open_page(
      page_of("run", "--workload cache --heap 16m --param entries=1000000 --mode single", 3));
  EXPECT_THAT(page.text, HasSubstr("out-of-memory"));
  EXPECT_THAT(page.charts, Contains(std::string("Heap occupancy over time")));
}

TEST(ComparePage, ShowsTheVerdictEveryRunAndTheSweep) {
  const OpenedPage page = open_page(
      page_of("compare", kBriefRuns + " --vary evac-waste=1.2,2,3 --runs 7 --metric gc.cpu"));
  EXPECT_THAT(page.charts, IsSupersetOf({"gc.cpu of every run", "gc.cpu by evac-waste"}));
  EXPECT_THAT(page.tooltips, HasSubstr("seed 5: "));
  EXPECT_THAT(page.text, HasSubstr(kMarkupLabel));
  EXPECT_THAT(page.text, HasSubstr("All 21 runs"));
}

TEST(ComparePage, WordsEveryChangeAsTheTerminalDoes) {
  const TempFolder folder;
  const Finished compare =
      evaclab("compare " + kBriefRuns +
                  " --vary rate=10000,40000 --runs 6 --metric ops.count --html page.html",
              folder.path());
  const OpenedPage page = open_page(folder.read("page.html"));
  const std::size_t row = compare.out.find("\nops.per-second");
  ASSERT_NE(row, std::string::npos) << compare.out;
  const std::size_t change = compare.out.find(" x", row) + 1;
  EXPECT_THAT(page.text,
              HasSubstr(compare.out.substr(change, compare.out.find("  ", change) - change)));
  EXPECT_THAT(page.text, ::testing::Not(HasSubstr("+300%")));
}

TEST(ComparePage, ShowsAGridAsAHeatMapAndRunsThatFailed) {
  const OpenedPage page = open_page(page_of(
      "compare", kBriefRuns + " --vary param.entries=2000,1000000 --vary evac-waste=1.2,2 --runs 2",
      3));
  EXPECT_THAT(page.text, HasSubstr("evac-waste=1.2evac-waste=2")) << "the heat map's columns";
  EXPECT_THAT(page.text, HasSubstr("Runs that failed"));
  EXPECT_THAT(page.text, HasSubstr("out-of-memory"));
}

TEST(SearchPage, ShowsTheCurveThatWasTraced) {
  const OpenedPage page =
      open_page(page_of("search", kBriefRuns + " --find rate --limit 'latency.max<5ms'"));
  EXPECT_THAT(page.charts, Contains(std::string("latency.max by rate")));
  EXPECT_THAT(page.text, HasSubstr(kMarkupLabel));
}

TEST(SoakPage, ShowsEachFailureWithItsCommand) {
  const OpenedPage page = open_page(page_of(
      "soak", kSmallCache + " --simulate --rate 1000 --duration 300ms --limit 'bytes.allocated<1'",
      1));
  EXPECT_THAT(page.charts, Contains(std::string("pause.max of each case")));
  EXPECT_THAT(page.text, HasSubstr(kMarkupLabel));
  EXPECT_THAT(page.text, HasSubstr("To see it again:evaclab "));
}

}  // namespace
}  // namespace evaclab::testing
