#include "harness/config/config.hpp"

#include <set>

#include "harness/cli/commands.hpp"
#include "harness/config/draw.hpp"
#include "harness/config/preflight.hpp"
#include "harness/config/scenarios.hpp"
#include "harness/support/host.hpp"
#include "harness/support/strings.hpp"
#include "policies/options.hpp"
#include "tests/harness/refusals.hpp"
#include "tests/support/program.hpp"

namespace evaclab {
namespace {

Choices choices_of(const std::string& line) {
  return parse_command_line(split(trimmed("run " + line), ' ')).scenario().choices;
}

Config replayed(const Config& config) {
  std::vector<std::string> words = config.arguments();
  words.insert(words.begin(), "run");
  return Config(parse_command_line(words).choices);
}

TEST(OptionTable, HasUniqueNamesAndDefaultsWithinRange) {
  const Config defaults{Choices()};
  std::set<std::string> names;
  for (const Option& option : all_options()) {
    EXPECT_TRUE(names.insert(option.name).second) << option.name;
    if (const auto value = option.load ? option.load(*defaults) : std::nullopt) {
      EXPECT_TRUE(option.domain.parse(spell(*value)) == *value) << option.name;
    }
  }
}

TEST(Config, ItsArgumentsMakeTheSameRun) {
  for (const char* line :
       {"", "tight-heap --ops 5", "--explore --cores 3 --fault old-copy=0.25 --limit pause.max<1ms",
        "--policy-param learning-cycles=2 --pacing ASSIST",
        "--preset jdk25 -Xmx96m --verify=off --workload CACHE --param live=12.5"}) {
    const Config config(choices_of(line));
    EXPECT_EQ(replayed(config).recorded(), config.recorded()) << line;
  }
}

TEST(Config, ArmsShareTheBaselinesWorkloadSizes) {
  for (const WorkloadType& workload : built_in_workloads()) {
    const Choices choices = choices_of("--heap 64m --param live=30 --workload " + workload.name);
    const Config baseline(choices);
    const Config arm = replayed(Config(choices.with(&Settings::heap, 512_MiB), &baseline));
    EXPECT_EQ(arm->heap, 512_MiB);
    EXPECT_EQ(arm->rate, baseline->rate);
    EXPECT_EQ(arm.recorded().params, baseline.recorded().params);
  }
}

TEST(Config, AnOptionIsRefusedOnlyIfIdleInEveryArm) {
  const Choices choices = choices_of("--gc-threads 2");
  const std::vector arms = {Config(choices.with(&Settings::mode, "none")), Config(choices)};
  EXPECT_NO_THROW(refuse_idle_options(arms));
  EXPECT_EQ(refusal_of([&] { refuse_idle_options({arms.data(), 1}); }),
            "--gc-threads has no effect with --mode none");
  EXPECT_FALSE(replayed(arms[0]).given(&Settings::gc_threads));
}

TEST(Config, GcThreadsAreTheCoresThatMutatorsLeaveOrAQuarter) {
  const auto workers = [](const std::string& line) { return Config(choices_of(line))->gc_threads; };
  EXPECT_EQ(workers("--simulate --cores 64 --threads 4"), 60);
  EXPECT_EQ(workers("--simulate --cores 2 --threads 4"), 1);
  EXPECT_EQ(workers("--simulate --cores 64 --threads 60"), 16);
  EXPECT_EQ(workers("--threads 1"), std::clamp(host_cores() - 1, 1U, 256U));
}

TEST(Config, AHeapBeyondTheMachineIsRefused) {
  const Bytes heap = std::min(host_memory(), 32_GiB);
  const std::string refusal =
      refusal_of([&] { check_memory(Config(choices_of("--heap " + spell(heap)))); });
  EXPECT_EQ(refusal.find("this machine or cgroup has") != std::string::npos,
            heap + heap / 10 > host_memory());
}

TEST(Draws, TurnEveryOptionOfTheCollectorAndKeepWhatIsGiven) {
  std::set<std::string> turned;
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    const Config config =
        with_drawn_collector(choices_of("--heap 64m --evac-waste 1.7").with(&Settings::seed, seed));
    EXPECT_EQ(config->policy.evac_waste, 1.7);
    for (const std::string& word : config.arguments()) turned.insert(word);
  }
  for (const PolicyOption& option : policy_options())
    EXPECT_TRUE(turned.contains("--" + option.parameter.name)) << option.parameter.name;
  for (const char* option : {"--mode", "--census", "--gc-threads", "--parallel-gc-threads"})
    EXPECT_TRUE(turned.contains(option)) << option;
}

class ScenarioFile : public ::testing::Test {
 protected:
  Config config_of(std::string_view text, const std::string& line = "") const {
    return Config(choices_of(folder.write("s.toml", text) + " " + line));
  }
  std::string complaint_about(std::string_view text) const {
    return refusal_of([&] {
      const Config config = config_of(text);
      refuse_idle_options({&config, 1});
    });
  }

  testing::TempFolder folder;
};

TEST_F(ScenarioFile, OverridesThePresetAndYieldsToTheCommandLine) {
  const Config config = config_of(
      "preset = 'jdk25'\nevac-waste = 1.7\nheap = '64m'\nduration = '3s'\nlimit = 'ops.missed<1'\n"
      "workload = 'cache'\n[params]\nbatch = 3\nentries = 9\n",
      "--heap 32m --ops 4 --param entries=5 --limit cycles.full<1");
  EXPECT_EQ(config->policy.pacing, "jdk25");
  EXPECT_EQ(config->policy.evac_waste, 1.7);
  EXPECT_EQ(config->heap, 32_MiB);
  EXPECT_FALSE(config->duration);
  EXPECT_EQ(config->parameters.count("batch"), 3);
  EXPECT_EQ(config->parameters.count("entries"), 5);
  EXPECT_EQ(config->limits.size(), 2);
}

TEST_F(ScenarioFile, ReadsTheSameHoweverItWasSaved) {
  const std::string clean =
      config_of(
          "workload = \"cache\"\nheap = \"64m\"\nmode = \"single\"\nverify = true\n"
          "fault = [\"young-copy=0.5\"]\n[params]\nentries = 1000\n")
          .command();
  EXPECT_EQ(config_of("\xEF\xBB\xBF# Étude\r\n  workload=\" Cache \"  \r\n\r\n\theap = '64 MiB'\r\n"
                      "mode = \"SINGLE\" # un seul\r\nverify = \"On\"\r\n[fault]\r\n"
                      "young-copy = 0.5\r\n[ params ]\r\nentries = 1e3")
                .command(),
            clean);
}

TEST_F(ScenarioFile, MistakesAreNamedWithTheirLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"\nhaep = '1g'", "s.toml:2: unknown key 'haep'; did you mean 'heap'?"},
      {"\n\nthreads = 0", "s.toml:3: threads: 0 is out of range (1 to 4096)"},
      {"heap = 512m", "need straight double quotes"},
      {"mode = “single”", "need straight double quotes"},
      {"heap = ['1g', '2g']", "s.toml:1: heap: expected one value"},
      {"seed = 1\nseed = 2", "s.toml:2:"},
      {"limit = [\n'pause.max<1ms',\n'pause.mx<1ms']", "s.toml:3: limit: unknown metric"},
      {"[params]\nlive = -1", "s.toml:2: live: -1 is out of range"},
      {"[params]\nheap = '1g'", "s.toml:2: heap: "},
      {"# nothing", "s.toml: the scenario is empty"},
      {"cores = 8", "s.toml:1: cores has no effect without --simulate"},
      {"description = 'caf\xE9'", "s.toml:1:"},
  };
  for (const auto& [text, complaint] : cases)
    EXPECT_THAT(complaint_about(text), HasSubstr(complaint));
}

TEST(BuiltInScenarios, AreDescribedAndValid) {
  ASSERT_FALSE(built_in_scenarios().empty());
  for (const Scenario& scenario : built_in_scenarios()) {
    EXPECT_NE(scenario.description, "") << scenario.name;
    EXPECT_EQ(refusal_of([&] { Config{scenario.choices}; }), "(accepted)") << scenario.name;
  }
}

}  // namespace
}  // namespace evaclab
