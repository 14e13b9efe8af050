#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;

const std::string kShortRun = " --heap 16m --threads 1 --warmup 0s --ops 20000 --rate 0 ";

std::string built(const std::string& name) { return PLUGIN_FOLDER "/" + name; }
std::string plugin(const std::string& name) { return " --plugin '" + built(name) + "' "; }

/// What the program says when it refuses.
std::string refusal(const Finished& run) {
  EXPECT_EQ(run.status, 2) << run.err;
  return run.err;
}

std::string contents_of(const std::string& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
  return text;
}

TEST(Plugins, AllCodeInTheManualComesFromFilesThatAreBuilt) {
  std::string sources;
  for (const char* folder : {"mutators/example", "policies", "harness"}) {
    for (const auto& entry : fs::recursive_directory_iterator(source_path(folder))) {
      if (entry.is_regular_file()) sources += without_spaces(contents_of(entry.path()));
    }
  }
  int listings = 0;
  std::ifstream manual(source_path("docs/extending.md"));
  for (std::string line; std::getline(manual, line);) {
    if (line != "```cpp" && line != "```cmake") continue;
    std::string code;
    while (std::getline(manual, line) && line != "```") code += line + '\n';
    EXPECT_NE(sources.find(without_spaces(code)), std::string::npos) << code;
    ++listings;
  }
  EXPECT_GT(listings, 0);
}

TEST(Plugins, TheBacklogNamesItsOperationsAndOutlastsCollections) {
  for (const char* platform : {"", "--simulate"}) {
    const Json result = run_result(plugin("backlog.so") + kShortRun + platform +
                                   " --threads 3 --verify --heuristic compact --param depth=500");
    // On real threads, what a cycle finds to copy is up to the scheduler.
    EXPECT_GT(result["metrics"][result["simulated"] ? "bytes.evacuated" : "pause.count"], 0);
    EXPECT_GT(result["operations"]["submit"]["count"], 9000);
    EXPECT_GT(result["operations"]["finish"]["count"], 9000);
  }
}

TEST(Plugins, TheExampleComputesTheSameUnderEveryCollector) {
  const std::string load = plugin("sessions.so") +
                           "--workload sessions --param sessions=5000 --threads 1 --warmup 0s "
                           "--ops 600000 --rate 0 ";
  const Json uncollected = run_result(load + "--heap 32m --mode none");
  for (const std::string platform : {"", "--simulate"}) {
    const Json collected = run_result((load + "--heap 8m --verify ").append(platform));
    EXPECT_GT(collected["cycles"].size(), 0);
    EXPECT_EQ(collected["checksum"], uncollected["checksum"]);
  }
}

TEST(Plugins, ACopyOfCacheIsSimulatedExactlyAsTheBuiltInOne) {
  const std::string load = kShortRun + "--simulate --param entries=20000 --workload ";
  const Json built_in = run_result(load + "cache");
  const Json copy = run_result(plugin("cache_copy.so") + load + "cache-copy");
  EXPECT_EQ(copy["checksum"], built_in["checksum"]);
  EXPECT_EQ(copy["event-hash"], built_in["event-hash"]);
}

TEST(Plugins, ParametersAreListedAndChecked) {
  for (const std::string command : {"list workloads", "run --help"}) {
    EXPECT_THAT(evaclab(command + plugin("sessions.so")).out, HasSubstr("Open sessions"));
  }
  EXPECT_THAT(
      refusal(evaclab("run --workload sessions --param sessions=0" + plugin("sessions.so"))),
      HasSubstr("sessions"));
}

TEST(Plugins, ServeEveryKindOfExperiment) {
  const std::string load =
      plugin("sessions.so") + "--workload sessions --param sessions=2000 --simulate ";
  for (const std::string command :
       {"compare --heap 8m --ops 2000 --warmup 0s --runs 6 --vary evac-waste=1.2,2.0",
        "search --heap 8m --ops 2000 --warmup 0s --find rate --limit 'latency.max<1ms'",
        "soak --duration 1s"}) {
    const Finished experiment = evaclab((command + load).append("--json -"));
    EXPECT_EQ(experiment.status, 0) << command << experiment.err;
    EXPECT_THAT(experiment.out, HasSubstr("--workload sessions")) << command;
  }
}

TEST(Plugins, ABareNameMeansTheCurrentFolder) {
  const Finished run =
      evaclab("run --plugin sessions.so --workload sessions" + kShortRun, built(""));
  EXPECT_EQ(run.status, 0) << run.err;
}

TEST(Plugins, AnotherAbiIsRefusedWithHowToRebuild) {
  EXPECT_THAT(refusal(evaclab("run" + plugin("stale.so"))),
              AllOf(HasSubstr("'0.0.1-0123456789ab real'"), HasSubstr("find_package(evaclab)")));

  const TempFolder folder;
  fs::copy(built("sessions.sim.so"), folder / "renamed.so");
  EXPECT_THAT(refusal(evaclab("run --plugin renamed.so", folder.path())),
              HasSubstr("find_package(evaclab)"));
}

TEST(Plugins, AWrongFileIsRefusedWithTheCause) {
  const TempFolder folder;
  const std::string whole = contents_of(built("sessions.so"));
  folder.write("alone.so", whole);
  folder.write("half.so", whole.substr(0, whole.size() / 4));
  folder.write("source.cpp", contents_of(source_path("mutators/example/sessions.cpp")));
  fs::copy(built("sessions.sim.so"), folder / "other.sim.so");
  const std::pair<std::string, std::string> cases[] = {
      {"absent.so", "does not exist"},
      {".", "is not a file"},
      {"half.so", "cut short"},
      {"source.cpp", "cannot be loaded"},
      {"other.sim.so", "name the .so beside it"},
      {"alone.so --simulate", "alone.sim.so"},
  };
  for (const auto& [arguments, cause] : cases) {
    EXPECT_THAT(refusal(evaclab("run --plugin " + arguments, folder.path())), HasSubstr(cause));
  }
}

TEST(Plugins, AnAuthorsMistakeIsNamed) {
  const std::pair<std::string, std::string> cases[] = {
      {"throws", "its own words"},
      {"empty", "adds no workload"},
      {"name", "'a,b'"},
      {"twice", "two parameters named 'size'"},
      {"bound", "bound on 'size'"},
      {"operations", "no operations"},
      {"rate", "no default_rate"},
      {"set-up", "no set_up"},
  };
  for (const auto& [mistake, message] : cases) {
    EXPECT_THAT(refusal(shell("PLUGIN_MISTAKE=" + mistake + " evaclab run" + plugin("faulty.so"))),
                HasSubstr(message));
  }
}

}  // namespace
}  // namespace evaclab::testing
