#include <csignal>
#include <fstream>
#include <map>

#include "tests/harness/experiments/support.hpp"

namespace evaclab::testing {
namespace {

namespace fs = std::filesystem;

const std::string kSixPairs = "compare --vary cost=100us,50us --runs 6" + kQuickRuns;
/// Each run takes a tenth of a second however fast the machine is.
const std::string kSlowPairs =
    "compare --vary threads=1,2 --runs 6 --duration 100ms --out out" + kScripted;

std::map<fs::path, fs::file_time_type> results_in(const std::string& folder) {
  std::map<fs::path, fs::file_time_type> results;
  std::error_code not_yet;
  for (const fs::path& path : fs::directory_iterator(folder, not_yet)) {
    if (path.filename().string().starts_with("arm-") && path.extension() == ".json") {
      results[path] = fs::last_write_time(path);
    }
  }
  return results;
}

/// Whether a living process has `word` in its command line.
bool any_process_mentions(const std::string& word) {
  return std::ranges::any_of(fs::directory_iterator("/proc"), [&](const fs::path& process) {
    std::string line;
    std::getline(std::ifstream(process / "cmdline"), line);
    return line.find(word) != std::string::npos;
  });
}

TEST(Resume, AKilledComparisonRepeatsNoRunAndLosesNone) {
  const TempFolder folder;
  Process first("exec evaclab " + kSlowPairs, folder.path());
  wait_until([&] { return results_in(folder / "out").size() >= 6; });
  first.signal(SIGKILL);
  first.wait();
  const auto before = results_in(folder / "out");

  const Finished second = evaclab(kSlowPairs + "--json -", folder.path());
  EXPECT_EQ(second.status, 0) << second.err;
  EXPECT_TRUE(second.json()["missing"].empty());
  const auto after = results_in(folder / "out");
  EXPECT_EQ(after.size(), 12);
  EXPECT_TRUE(std::ranges::includes(after, before));
}

TEST(Resume, NoChildOutlivesItsParent) {
  const TempFolder folder;
  Process parent("exec evaclab compare --vary threads=1,2 --duration 1h --out " + folder / "out" +
                 kScripted);
  const std::string child = folder / "out/arm-";
  wait_until([&] { return any_process_mentions(child); });
  parent.signal(SIGKILL);
  EXPECT_EQ(parent.wait().status, 128 + SIGKILL);
  wait_until([&] { return !any_process_mentions(child); });
}

TEST(Resume, AnInterruptedComparisonWritesWhatItHas) {
  const TempFolder folder;
  Process process("exec evaclab " + kSlowPairs + "--runs 1000 --json -", folder.path());
  wait_until([&] { return results_in(folder / "out").size() >= 2; });
  process.signal(SIGTERM);
  const Finished finished = process.wait();
  EXPECT_EQ(finished.status, 143);
  EXPECT_EQ(finished.json()["outcome"], "interrupted");
  EXPECT_FALSE(finished.json()["arms"][0]["runs"].empty());
}

TEST(Resume, RefusesTheFolderOfAnotherExperiment) {
  const TempFolder folder;
  const std::string command =
      "compare --vary cost=1us,2us --runs 1 --out " + folder / "out" + kQuickRuns;
  ASSERT_EQ(evaclab(command).status, 0);
  const auto before = results_in(folder / "out");
  expect_refusal(command + "--threads 2", "threads is 1 in one and 2 in the other");
  expect_refusal(command + "--seed 2", "another experiment");
  expect_refusal(command + "--metric gc.cpu", "another experiment");
  fs::remove(folder / "out/experiment.json");
  expect_refusal(command, "no experiment.json");
  EXPECT_EQ(results_in(folder / "out"), before);
}

TEST(Jobs, GnuParallelGivesTheSameReportAsCompare) {
  const TempFolder folder;
  folder.write("my test.toml",
               "vary = [\"cost=100us,50us\"]\nruns = 6\nlimit = [\"cycles.full<=0\"]\n"
               "[params]\nlabel = \"it's $HOME\"\n");
  const std::string command = "compare 'my test.toml' --out 'the results'" + kQuickRuns;
  const Finished jobs = evaclab(command + "--emit-jobs", folder.path());
  ASSERT_EQ(lines_in(jobs.out), 6) << jobs.err;
  EXPECT_THAT(jobs.out, Not(HasSubstr(".toml")));
  folder.write("jobs", jobs.out);
  const Finished parallel = shell("PARALLEL_HOME=. parallel -j2 < jobs", folder.path());
  ASSERT_EQ(parallel.status, 0) << parallel.err;
  const auto made = results_in(folder / "the results");
  EXPECT_EQ(made.size(), 12);

  const Finished report = evaclab("report 'the results' --json report.json", folder.path());
  const Finished compare = evaclab(command + "--json compare.json", folder.path());
  EXPECT_THAT(report.out, StartsWith("cost=50us is better"));
  EXPECT_EQ(report.out, compare.out);
  EXPECT_EQ(folder.read("report.json"), folder.read("compare.json"));
  EXPECT_EQ(results_in(folder / "the results"), made);
}

TEST(Report, MergesFoldersAndSaysWhatIsMissing) {
  const TempFolder folder;
  const auto run_block = [&](const std::string& block) {
    return evaclab(kSixPairs + "--block " + block + " --out " + folder / block).status;
  };
  for (const char* block : {"1", "2", "4", "5", "6"}) ASSERT_EQ(run_block(block), 0);
  const Json document = document_of("report " + folder.path());
  EXPECT_EQ(document["missing"].size(), 2);
  EXPECT_THAT(document["notes"][0], HasSubstr("cost=100us seed 3, cost=50us seed 3"));
  EXPECT_EQ(evaclab("report --fail-on-worse " + folder.path()).status, 1);

  ASSERT_EQ(run_block("3"), 0);
  const Finished whole = evaclab("report --fail-on-worse " + folder.path());
  EXPECT_EQ(whole.status, 0);
  EXPECT_EQ(whole.out, evaclab(kSixPairs).out);
  EXPECT_EQ(evaclab("report */*.json", folder.path()).out, whole.out);
  EXPECT_EQ(lines_in(evaclab("report --csv - " + folder.path()).out), 13);
}

TEST(Report, MergesSavedComparisonsOfOneExperimentOnly) {
  const TempFolder folder;
  const std::string half = kSixPairs + "--runs 3 ";
  evaclab(half + "--json a.json", folder.path());
  evaclab(half + "--seed 4 --json b.json", folder.path());
  evaclab(half + "--threads 2 --json c.json", folder.path());
  EXPECT_EQ(evaclab("report a.json b.json a.json", folder.path()).out, evaclab(kSixPairs).out);
  expect_refusal("report " + folder / "a.json " + folder / "c.json", "different experiments");

  const Json other = document_of("report --metric gc.cpu " + folder / "a.json");
  EXPECT_EQ(other["comparisons"][0]["metric"], "gc.cpu");
  EXPECT_THAT(other["notes"], ::testing::Contains(HasSubstr("exploratory")));
}

TEST(Report, ShowsEveryKindOfResultAgain) {
  for (const std::string command :
       {"run", "compare --vary threads=1,2 --runs 1", "search --find rate --precision 100",
        "soak --cases 2 --draw off"}) {
    const TempFolder folder;
    const Finished first = evaclab(command + kQuickRuns + "--json r.json", folder.path());
    const Finished again = evaclab("report r.json --html r.html", folder.path());
    EXPECT_EQ(again.status, 0) << again.err;
    EXPECT_EQ(again.out, first.out);
    EXPECT_THAT(folder.read("r.html"), HasSubstr("</html>"));
  }
}

TEST(Report, RefusesWhatIsNoResult) {
  const TempFolder folder;
  expect_refusal("report", "needs a result");
  expect_refusal("report " + folder.path(), "holds no results");
  expect_refusal("report " + folder / "none.json", "cannot read");
  expect_refusal("report " + folder.write("cut.json", "{\"schema\": 1, "), "cut.json");
  expect_refusal("report " + folder.write("new.json", "{\"schema\": 2}"), "schema 2");
  expect_refusal("report " + folder.write("deep.json", std::string(100'000, '[')), "too deeply");
  for (const std::string kind : {"run", "compare", "search", "soak"}) {
    const std::string bare = R"({"schema": 1, "arms": [], "kind": ")" + kind + "\"}";
    expect_refusal("report " + folder.write("bare.json", bare), "damaged");
  }
  expect_refusal("report " + folder / "new.json --csv " + folder / "new.json", "overwrite");
}

}  // namespace
}  // namespace evaclab::testing
