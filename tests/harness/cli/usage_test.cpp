#include "tests/harness/engines/runs.hpp"

namespace evaclab::testing {
namespace {

TEST(BadInput, Exits2AndNamesTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "evaclab run [SCENARIO]"},
      {"rnu", "did you mean 'run'?"},
      {"--heap 1g", "the command comes first"},
      {"list metrcis", "did you mean 'metrics'?"},
      {"list metrics --heap 1g", "--heap has no effect on list"},
      {"run --threds 2", "did you mean '--threads'?"},
      {"run -t 2", "unknown option '-t'"},
      {"run --threads 4097", "1 to 4096"},
      {"run --heap 33g", "at most 32g"},
      {"run --heap 1x", "not a size"},
      {"run --duration 10", "not a time"},
      {"run --region-size 3m", "power of two"},
      {"run --heap 8m --region-size 4m", "holds 2 regions"},
      {"run --workload cahce", "did you mean 'cache'?"},
      {"run --workload cache --param entris=1", "did you mean 'entries'?"},
      {"run --workload cache --param replace=2", "0 to 1"},
      {"run --param live", "NAME=VALUE"},
      {"run --limit 'pause.mx<1ms'", "did you mean 'pause.max'?"},
      {"run --limit pause.max", "quote it"},
      {"run --simulate --limit 'memory.native<1g'", "does not measure"},
      {"run --fault yung-copy=0.1", "did you mean 'young-copy'?"},
      {"run --fault young-copy=2", "0 to 1"},
      {"run --fault promotion=0.1 --mode single", "--fault has no effect"},
      {"run --cores 4", "--cores has no effect without --simulate"},
      {"run --ops 5 --duration 1s", "contradicts"},
      {"run --json --heap 8m", "--json needs a value"},
      {"run --heap", "--heap needs a value"},
      {"run --json no/such/folder.json", "No such file or directory"},
      {"run --json .", "Is a directory"},
      {"run --json a --html ./a", "would both write"},
      {"run --plugin missing.so", "missing.so"},
      {"run tight-haep", "did you mean 'tight-heap'?"},
      {"run cache", "--workload cache"},
      {"run missing.toml", "cannot read 'missing.toml'"},
      {"run /dev/zero", "larger than 1 MiB"},
      {"run tight-heap steady-cache", "one scenario"},
  };
  const TempFolder folder;
  for (const auto& [arguments, complaint] : cases) {
    const Finished run = evaclab(arguments, folder.path());
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_THAT(run.err, HasSubstr(complaint)) << arguments;
    EXPECT_EQ(run.out, "") << arguments;
  }
  EXPECT_EQ(shell("ls -A", folder.path()).out, "");
}

TEST(BadInput, NeverOverwritesTheScenario) {
  const TempFolder folder;
  folder.write("s.toml", "ops = 1\n");
  EXPECT_EQ(evaclab("run s.toml --json ./s.toml", folder.path()).status, 2);
  EXPECT_EQ(folder.read("s.toml"), "ops = 1\n");
}

TEST(Help, ListsWhatExists) {
  EXPECT_THAT(evaclab("--version").out, ::testing::MatchesRegex("evaclab [0-9.]+\n"));
  EXPECT_THAT(evaclab("run --help").out, HasSubstr("--heap SIZE"));
  EXPECT_THAT(evaclab("run --help " + kProbe).out, HasSubstr("What goes wrong"));
  EXPECT_THAT(evaclab("list workloads --plugin " PROBE_PLUGIN).out, HasSubstr("probe: Known"));
  EXPECT_THAT(evaclab("list scenarios").out, HasSubstr("tight-heap"));
  EXPECT_THAT(evaclab("list presets").out, ::testing::ContainsRegex("--evac-waste +2 +1.2 "));
}

TEST(Docs, TheOptionReferenceIsCurrent) {
  const Finished difference =
      shell("evaclab list options | diff docs/options.md -", source_path(""));
  EXPECT_EQ(difference.status, 0) << "run: evaclab list options >docs/options.md\n"
                                  << difference.out;
}

TEST(Docs, EveryResultKeyIsExplained) {
  const std::string page = shell("cat docs/results.md", source_path("")).out;
  const Json result = run_result(
      "--simulate --workload cache --heap 4m --param live=60 --rate 0 --ops 9000 --warmup 0s");
  std::vector<const Json*> objects = {&result, &result["metrics"]};
  for (const Json& cycle : result["cycles"]) {
    objects.insert(objects.end(), {&cycle, &cycle["budgets"]["young"]});
  }
  for (const Json* object : objects) {
    for (const auto& [key, value] : object->items()) {
      ASSERT_NE(page.find("`" + key + "`"), std::string::npos) << key;
    }
  }
}

TEST(Scenario, WithAccentsInItsPathsRunsAndSimulates) {
  const TempFolder folder;
  shell("mkdir étude && cp \"$(dirname " PROBE_PLUGIN ")\"/probe*.so étude", folder.path());
  folder.write("étude/l'été.toml",
               "plugin = 'probe.so'\nheap = '8m'\nops = 7\nwarmup = 0\njson = 'résultat 1.json'\n");
  for (const std::string platform : {"", " --simulate"}) {
    EXPECT_EQ(evaclab("run \"étude/l'été.toml\"" + platform, folder.path()).status, 0);
    const Json result = Json::parse(folder.read("résultat 1.json"));
    EXPECT_EQ(metric(result, "ops.count"), 7);
    EXPECT_EQ(result["simulated"], !platform.empty());
  }
}

}  // namespace
}  // namespace evaclab::testing
