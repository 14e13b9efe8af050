#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <nlohmann/json.hpp>
#include <string>

#include "heap/contract/policies.hpp"
#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

/// Has evacuating, old and mixed cycles.
std::string busy_cache_with(const std::string& plugin_name) {
  return fmt::format(
      "--plugin {}/{}.so --workload cache --heap 8m --region-size 32k --param entries=9000 "
      "--rate 0 --ops 30000 --warmup 0s ",
      PLUGIN_FOLDER, plugin_name);
}

std::string every_kind_named(std::string_view name) {
  std::string arguments;
  for (const std::string_view kind : names_of(PolicyKind{})) {
    arguments += fmt::format("--{} {} ", kind, name);
  }
  return arguments;
}

TEST(PolicyPlugins, TheExamplesAreShort) {
  for (const char* name : {"occupancy_trigger.hpp", "oldest_first.hpp"}) {
    std::ifstream file(source_path("mutators/example/") + name);
    EXPECT_THAT(std::count(std::istreambuf_iterator<char>(file), {}, '\n'),
                AllOf(::testing::Gt(0), ::testing::Le(40)));
  }
}

TEST(PolicyPlugins, TheExampleTriggerStartsTheCyclesAndFollowsItsParameter) {
  const auto cycles_at = [](int percent) {
    const Json result = run_result(fmt::format(
        "{} --simulate --trigger occupancy --pacing assist --policy-param young-occupancy={}",
        busy_cache_with("sessions"), percent));
    return std::ranges::count_if(
        result.at("cycles"), [](const Json& cycle) { return cycle.at("trigger") == "occupancy"; });
  };
  const auto late = cycles_at(80);
  EXPECT_GT(late, 0);
  EXPECT_GT(cycles_at(30), late);
}

TEST(PolicyPlugins, CanBeComparedWithTheBuiltInOnes) {
  for (const char* engine : {"", "--simulate"}) {
    const Finished compared =
        evaclab(fmt::format("compare {} {} --ops 5000 --runs 2 --collection-set oldest-first "
                            "--vary trigger=statistics,occupancy --json -",
                            busy_cache_with("sessions"), engine));
    ASSERT_EQ(compared.status, 0) << compared.err;
    EXPECT_THAT(compared.out, HasSubstr("\"occupancy\""));
  }
}

TEST(PolicyPlugins, AWrapperThatChangesNothingRunsAsWhatItWraps) {
  const std::string load = busy_cache_with("wayward") + "--simulate --threads 3 --cores 4 ";
  const Json wrapped = run_result(load + every_kind_named("wayward"));
  const Json plain = run_result(load +
                                "--budgeting demand --tenuring mortality-jdk26 --lab-sizing fair "
                                "--generation-sizing adaptive --pacing assist");
  EXPECT_EQ(wrapped.at("metrics"), plain.at("metrics"));
  EXPECT_EQ(wrapped.at("cycles"), plain.at("cycles"));
}

TEST(PolicyPlugins, AMistakeEndsTheRunAndNamesThePolicyAndTheRule) {
  struct Mistake {
    std::string kind, mistake, complaint, extra;
  };
  const Mistake mistakes[] = {
      {"trigger", "constructor", "could not be made: its own words"},
      {"pacing", "constructor-oddly", "could not be made: something that is no std::exception"},
      {"recovery", "refusal", "refuses its settings: its own words"},
      {"trigger", "decide", "threw from decide: its own words"},
      {"tenuring", "observe-oddly", "threw from observe"},
      {"collection-set", "choose-checking", "threw from choose: its own words"},
      {"lab-sizing", "next_size", "threw from next_size"},
      {"pacing", "allowance-oddly", "threw from allowance"},
      {"trigger", "full", "trigger-is-valid"},
      {"trigger", "old", "while old was not idle"},
      {"collection-set", "twice", "plan-is-valid"},
      {"budgeting", "overspends", "budget-fits"},
      {"tenuring", "too-old", "threshold 17"},
      {"generation-sizing", "too-large", "capacity-adds-up"},
      {"lab-sizing", "empty", "a LAB of 0 words"},
      {"recovery", "continues", "only after a failed copy", "--fault alloc-idle=0.5"},
  };
  for (const auto& [kind, mistake, complaint, extra] : mistakes) {
    for (const char* engine : {"", "--simulate"}) {
      const Finished run =
          evaclab(fmt::format("run {} {} {} --ops 1000000 --{} wayward --policy-param mistake={}",
                              busy_cache_with("wayward"), engine, extra, kind, mistake));
      EXPECT_EQ(run.status, 2) << mistake << engine;
      EXPECT_THAT(run.out + run.err,
                  AllOf(HasSubstr("the " + kind + " policy 'wayward'"), HasSubstr(complaint),
                        ::testing::Not(HasSubstr("corrupt"))));
    }
  }
}

TEST(PolicyPlugins, AMistakeLeavesTheLogsUpToDate) {
  const TempFolder folder;
  const std::string mistake = "--simulate --collection-set wayward --policy-param mistake=choose";
  evaclab("run " + busy_cache_with("wayward") + mistake + " --gc-log gc.log", folder.path());
  EXPECT_THAT(folder.read("gc.log"), HasSubstr("Concurrent marking"));
}

TEST(PolicyPlugins, AStackOverflowIsACrashWithAResult) {
  for (const char* engine : {"", "--simulate"}) {
    const Json result = run_result(
        busy_cache_with("wayward") + engine + " --trigger wayward --policy-param mistake=recurses",
        4);
    EXPECT_THAT(result.at("message"), HasSubstr("SIGSEGV")) << engine;
  }
}

TEST(PolicyPlugins, NoAnswerWithinTheContractHarmsTheHeap) {
  const std::string load = busy_cache_with("erratic") + "--ops 6000 ";
  for (int seed = 1; seed <= 6; ++seed) {
    const Json uncollected =
        run_result(fmt::format("{} --mode none --heap 64m --seed {}", load, seed));
    const Json result = run_result(fmt::format("{} {} --simulate --verify --seed {}", load,
                                               every_kind_named("erratic"), seed));
    EXPECT_GT(result.at("metrics").at("bytes.evacuated"), 0) << seed;
    EXPECT_EQ(result.at("checksum"), uncollected.at("checksum")) << seed;
  }
}

TEST(PolicyPlugins, AParameterThatNothingReadsIsRefused) {
  const std::pair<std::string, std::string> cases[] = {
      {"young-occupancy=50", "with --trigger statistics"},
      {"young-occupancy=100 --trigger occupancy", "1 to 99"},
      {"small-old=5 --mode single", "with --mode single"},
      {"no-such-thing=1", "no-such-thing"},
  };
  for (const auto& [arguments, complaint] : cases) {
    const Finished run =
        evaclab("run " + busy_cache_with("sessions") + "--policy-param " + arguments);
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_THAT(run.err, HasSubstr(complaint));
  }
}

}  // namespace
}  // namespace evaclab::testing
