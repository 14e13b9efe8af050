// Which runs count in an experiment: those of its own plan and build, each once, and none lost.

#include <fmt/core.h>

#include <list>

#include "tests/harness/experiments/support.hpp"

namespace evaclab::testing {
namespace {

namespace fs = std::filesystem;

const std::string kOwnPlugin = " --plugin ./p.so --workload scripted --heap 4m --warmup 0s ";
const std::string kCompare = "compare --vary cost=100us,50us --runs 2 --simulate --ops 200 ";
const std::string kSearch = "search --find heap --precision 100 --runs 1 --simulate --ops 200 ";
const std::string kFirstTrial = "out/arm-1-heap-4194304-seed-1.json";

/// A folder with its own copy of the plugin.
class Provenance : public ::testing::Test {
 protected:
  Provenance() {
    fs::copy(SCRIPTED_PLUGIN, folder_ / "p.so");
    fs::copy(fs::path(SCRIPTED_PLUGIN).replace_extension(".sim.so"), folder_ / "p.sim.so");
  }

  /// As a linker does, with a new file under the old name.
  void rebuild(const std::string& name) const {
    const std::string rebuilt = folder_.write("rebuilt", folder_.read(name) + "changed");
    fs::permissions(rebuilt, fs::perms::owner_all);
    fs::rename(rebuilt, folder_ / name);
  }

  Finished expect(int status, const std::string& arguments, const std::string& error = "") const {
    Finished finished = evaclab(arguments, folder_.path());
    EXPECT_EQ(finished.status, status) << arguments << "\n" << finished.err;
    EXPECT_THAT(finished.err, HasSubstr(error));
    return finished;
  }

  Json read(const std::string& name) const { return Json::parse(folder_.read(name)); }

  /// The command has made two runs, and has many to go.
  void expect_stop_at_rebuild(const std::string& program, const std::string& file) const {
    Process process("exec " + program + " compare --vary threads=1,2 --runs 500 --duration 20ms " +
                        "--out out --json -" + kOwnPlugin,
                    folder_.path());
    wait_until([&] { return fs::exists(folder_ / "out/arm-1-seed-2.json"); });
    rebuild(file);
    const Finished finished = process.wait();
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("rebuilt"));
    for (const Json document = finished.json(); const Json& arm : document["arms"]) {
      EXPECT_FALSE(arm["runs"].empty());
      EXPECT_EQ(arm["outcomes"], Json({{"ok", arm["runs"].size()}}));
      for (const Json& run : arm["runs"]) EXPECT_EQ(run["build"], document["build"]);
    }
    expect(0, "report out");
  }

  TempFolder folder_;
};

TEST_F(Provenance, EveryDocumentAndEveryRunNamesItsBuild) {
  const Json build = expect(0, "run --simulate --ops 1 --json -" + kOwnPlugin).json().at("build");
  const std::string killed = "--param trouble=killed --json -" + kOwnPlugin;
  const Json compare = expect(4, kCompare + "--out out " + killed).json();
  const Json search = expect(0, kSearch + "--json -" + kOwnPlugin).json();
  const Json soak = expect(4, "soak --cases 1 --simulate --ops 1 " + killed).json();
  for (const Json& part : {compare, compare["arms"][1]["runs"][0], read("out/experiment.json"),
                           search, search["trials"][0], soak, soak["cases"][0]}) {
    EXPECT_EQ(part.value("build", Json()), build);
  }
}

TEST_F(Provenance, AResumeRefusesAnotherBuild) {
  const std::array commands = {kCompare + "--out a" + kOwnPlugin, kSearch + "--out b" + kOwnPlugin};
  for (const std::string& command : commands) expect(0, command);
  rebuild("p.sim.so");
  for (const std::string& command : commands) expect(2, command, "the build of the program");
}

TEST_F(Provenance, APluginThatIsRebuiltMeanwhileEndsTheExperiment) {
  expect_stop_at_rebuild("evaclab", "p.so");
}

TEST_F(Provenance, AProgramThatIsRebuiltMeanwhileEndsTheExperiment) {
  ASSERT_EQ(shell("cp \"$(command -v evaclab)\" .", folder_.path()).status, 0);
  expect_stop_at_rebuild("./evaclab", "evaclab");
}

TEST_F(Provenance, RunsThatDifferAreNoDuplicates) {
  expect(0, kCompare + "--json yesterday.json" + kOwnPlugin);
  Json slower = read("yesterday.json");
  slower["arms"][1]["runs"][1]["metrics"]["latency.p50"] = 1;
  folder_.write("slower.json", slower.dump());
  expect(2, "report yesterday.json slower.json --fail-on-worse", "cost=50us, seed 2");

  rebuild("p.sim.so");
  for (const char* seed : {"1", "3"}) {
    expect(0, fmt::format("{}--json today.json --seed {}{}", kCompare, seed, kOwnPlugin));
    expect(2, "report yesterday.json today.json --fail-on-worse", "the build of the program");
  }
}

TEST_F(Provenance, AFileCountsOnlyAsTheRunThatItsNameStandsFor) {
  const std::string command = kCompare + "--out out" + kOwnPlugin;
  const std::string file = "out/arm-1-seed-1.json";
  expect(0, command);
  const std::string run = read(file)["command"].get<std::string>() + " --json -";
  const auto expect_refused = [&](const std::string& contents, const std::string& why) {
    folder_.write(file, contents);
    expect(2, command, why);
    expect(2, "report out", why);
    expect(2, "report out/arm-*.json", why);
    EXPECT_EQ(folder_.read(file), contents);
  };
  expect_refused(folder_.read("out/arm-2-seed-1.json"), "cost is");
  expect_refused(folder_.read("out/arm-1-seed-2.json"), "seed is 1 in one and 2 in the other");
  expect_refused(
      expect(
          0,
          "run --workload churn --param live=5 --simulate --heap 8m --ops 1 --warmup 0s --json -")
          .out,
      "workload is \"scripted\" in one and \"churn\" in the other");
  expect_refused(folder_.read("out/experiment.json"), "not the result of a run");
  const std::string plugin = folder_.read("p.sim.so");
  rebuild("p.sim.so");
  const std::string of_another_build = shell(run, folder_.path()).out;
  folder_.write("p.sim.so", plugin);
  expect_refused(of_another_build, "the build of the program and its plugins is");
}

TEST_F(Provenance, ASearchChecksItsTrialsToo) {
  const std::string command = kSearch + "--out out" + kOwnPlugin;
  expect(0, command);
  folder_.write(kFirstTrial, folder_.read("out/arm-1-heap-2097152-seed-1.json"));
  expect(2, command, "heap is 4194304 in one and 2097152 in the other");
  expect(0, "report out");
}

TEST_F(Provenance, OfCommandsThatRaceForAFolderOneExperimentWins) {
  for (int round = 0; round < 8; ++round) {
    const std::string out = "out-" + std::to_string(round);
    std::list<Process> racers;
    for (const char* threads : {"1", "2", "3"}) {
      racers.emplace_back(fmt::format("evaclab {}--runs 1 --threads {} --out {}{}", kCompare,
                                      threads, out, kOwnPlugin),
                          folder_.path());
    }
    std::vector<int> statuses;
    for (Process& racer : racers) statuses.push_back(racer.wait().status);
    EXPECT_THAT(statuses, ::testing::UnorderedElementsAre(0, 2, 2));
    expect(0, "report --fail-on-worse " + out);
  }
}

TEST_F(Provenance, TheSameCommandTwiceAtOnceMakesOneExperiment) {
  const std::string command =
      "evaclab compare --vary threads=1,2 --runs 4 --duration 10ms --out out --json -" + kOwnPlugin;
  Process one(command, folder_.path());
  const Json document = shell(command, folder_.path()).json();
  EXPECT_EQ(document["outcome"], "ok");
  EXPECT_EQ(one.wait().json(), document);
  EXPECT_EQ(expect(0, "report out --json -").json(), document);
}

TEST_F(Provenance, ATornRunFileIsMadeAgain) {
  const std::string command = kCompare + "--out out" + kOwnPlugin;
  const std::string whole = expect(0, command).out;
  const std::string file = "out/arm-2-seed-1.json";
  const std::string contents = folder_.read(file);
  for (const std::string& torn : {std::string(), contents.substr(0, 99), std::string(99, '\0')}) {
    folder_.write(file, torn);
    EXPECT_THAT(expect(0, "report out", file).out, HasSubstr("1 of 4 runs are missing"));
    expect(1, "report out/*.json --fail-on-worse");
    EXPECT_THAT(expect(2, "report " + file, file).err, Not(HasSubstr("json.exception")));
    EXPECT_EQ(expect(0, command).out, whole);
    EXPECT_EQ(folder_.read(file), contents);
  }
}

TEST_F(Provenance, ATornTrialIsMadeAgain) {
  const std::string command = kSearch + "--out out" + kOwnPlugin;
  const std::string whole = expect(0, command).out;
  folder_.write(kFirstTrial, "");
  folder_.write("out/search.json", "");
  expect(2, "report out", "search.json is empty; resume the search with: evaclab search");
  EXPECT_EQ(expect(0, command).out, whole);
}

TEST_F(Provenance, AHigherNumberOfRunsAddsRunsAndSaysWhatThatDoesToP) {
  const std::string command = kCompare + "--out out --json -" + kOwnPlugin;
  expect(0, command);
  const auto written = fs::last_write_time(folder_ / "out/arm-1-seed-1.json");
  const Json document = expect(0, command + "--runs 6").json();
  EXPECT_EQ(document["arms"][1]["runs"].size(), 6);
  EXPECT_EQ(fs::last_write_time(folder_ / "out/arm-1-seed-1.json"), written);
  EXPECT_THAT(document["notes"], ::testing::Contains(AllOf(HasSubstr("raised from 2 to 6"),
                                                           HasSubstr("can reach 10%"))));
  EXPECT_EQ(expect(0, "report out --json -").json(), document);
  expect(2, command, "has 6 runs of each arm");
  expect(2, command + "--runs 7 --seed 2", "its first seed is 1");
  expect(0, kCompare + "--out out --block 2" + kOwnPlugin);
}

}  // namespace
}  // namespace evaclab::testing
