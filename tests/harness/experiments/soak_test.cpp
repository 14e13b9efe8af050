#include <set>

#include "harness/experiments/soak/drift.hpp"
#include "harness/reports/text/text.hpp"
#include "tests/harness/experiments/support.hpp"

namespace evaclab::testing {
namespace {

/// Runs a soak that must fail, and checks that the command that it prints fails in the same way.
Json failed_case(const std::string& command, const std::string& outcome, int status) {
  const TempFolder folder;
  const Finished soak = shell(command + " --json r.json --junit j.xml", folder.path());
  EXPECT_EQ(soak.status, status) << soak.out << soak.err;
  const Json cases = Json::parse(folder.read("r.json"))["cases"];
  const auto failed = std::find_if(cases.begin(), cases.end(),
                                   [](const Json& entry) { return entry["outcome"] != "ok"; });
  if (failed == cases.end()) throw std::runtime_error("no case failed: " + soak.out);
  EXPECT_EQ(failed->at("outcome"), outcome);

  const std::string replay = failed->at("command");
  EXPECT_THAT(soak.out, AllOf(StartsWith("Failed"), HasSubstr("Reproduce with: " + replay + "\n")));
  const std::string mark = outcome == "hang" || outcome == "crash" ? "//error" : "//failure";
  const pugi::xml_document xml = parse_xml(folder.read("j.xml"));
  EXPECT_THAT(xml.select_node(mark.c_str()).node().text().get(), HasSubstr(replay));
  EXPECT_EQ(shell(replay).status, status) << replay;
  return *failed;
}

TEST(Soak, DrawsVerifiedCasesThatPassAndKeepsWhatIsGiven) {
  const std::string command =
      "soak --simulate --cases 12 --case-duration 10ms --heap 16m --min-tenuring-age 2 --seed 5";
  const Json document = document_of(command);
  ASSERT_EQ(document["cases"].size(), 12);
  std::map<std::string, std::set<Json>> seen;
  for (const Json& entry : document["cases"]) {
    for (const auto& [name, value] : entry["config"].items()) seen[name].insert(value);
  }
  for (const char* drawn : {"workload", "preset", "threads", "evac-waste", "fault", "seed"}) {
    EXPECT_GT(seen[drawn].size(), 1) << drawn;
  }
  EXPECT_EQ(seen["verify"], std::set<Json>{true});
  EXPECT_EQ(seen["heap"], std::set<Json>{16 << 20});
  EXPECT_EQ(seen["min-tenuring-age"], std::set<Json>{2});
  EXPECT_EQ(seen["mode"], std::set<Json>{"generational"});

  const Json again = document_of(command + " --cases 3 --jobs 1");
  EXPECT_EQ(again["cases"][2]["command"], document["cases"][2]["command"]);
}

TEST(Soak, DrawsThePluginsThatItIsGiven) {
  const Json document =
      document_of("soak --simulate --cases 1 --ops 10 --heap 4m --plugin '" SCRIPTED_PLUGIN
                  "' --param cost=1us");
  EXPECT_EQ(document["cases"][0]["workload"], "scripted");
}

TEST(Soak, ScenariosTakeTurnsAndOneThatFailsHidesNoOther) {
  const TempFolder folder;
  folder.write("good.toml", "threads = 3\n");
  folder.write("bad.toml", "[params]\ntrouble = \"crash\"\n");
  const std::string command = "soak bad.toml good.toml --cases 4 --jobs 1 --junit -" + kQuickRuns;
  const pugi::xml_document xml = parse_xml(evaclab(command, folder.path()).out);
  EXPECT_EQ(count_of(xml, "//testcase[starts-with(@name, 'bad.toml')][error]"), 1);
  EXPECT_EQ(count_of(xml, "//testcase[starts-with(@name, 'good.toml')][not(*)]"), 3);
  EXPECT_EQ(count_of(parse_xml(evaclab(command + "--keep-going", folder.path()).out), "//error"),
            2);
}

TEST(Soak, ABrokenLimitFails) {
  const Json failed = failed_case(
      "evaclab soak --duration 1m --simulate --limit 'latency.max<10us'" + kScripted, "limit", 1);
  EXPECT_THAT(failed["message"], HasSubstr("latency.max<10us"));
}

TEST(Soak, ACrashIsShrunkToTheThreadsAndTimeThatItNeeds) {
  const Json failed = failed_case(
      "evaclab soak --cases 1 --case-duration 80ms --simulate --cores 16 --threads 16 --param "
      "trouble=crash "
      "--param troubled-thread=3" +
          kScripted,
      "crash", 4);
  EXPECT_THAT(failed["command"], AllOf(HasSubstr("--threads 4 "), HasSubstr("--duration 10ms ")));
  EXPECT_THAT(failed["original-command"], HasSubstr("--threads 16 "));
}

TEST(Soak, AHangFailsWithThreadStates) {
  const Json failed = failed_case(
      "evaclab soak --cases 1 --ops 1 --threads 1 --watchdog 500ms --param trouble=hang" +
          kScripted,
      "hang", 4);
  EXPECT_THAT(failed["message"], HasSubstr("mutator"));
}

TEST(Soak, ASabotagedCollectorFails) {
  failed_case("EVACLAB_SABOTAGE=remembered-insert evaclab-sabotaged soak --cases 40 --jobs 1",
              "corrupt", 4);
}

TEST(Soak, ALeakInTheHeapIsDrift) {
  const Json failed = failed_case(
      "evaclab soak --cases 1 --draw off --case-duration 400ms --simulate --workload churn --heap "
      "4m --mode single --warmup 0s --guaranteed-interval 25ms --verify=off --param live=10 "
      "--param allocation-rate=8 --param leak-rate=2",
      "drift", 1);
  EXPECT_THAT(failed["message"], HasSubstr("live size rose"));
}

TEST(Soak, DrawnCasesHuntForLeaks) {
  failed_case(
      "evaclab soak --duration 1m --cases 2 --simulate --workload churn --heap 4m --threads 1 "
      "--rate 1000 --verify=off --param allocation-rate=4 --param live=10 --param leak-rate=1",
      "drift", 1);
}

TEST(Soak, ALoadThatIsFillingUpPassesTheLongerRun) {
  const Json document = document_of(
      "soak --cases 1 --draw off --case-duration 200ms --simulate --workload stress --heap 8m "
      "--mode single "
      "--warmup 0s --guaranteed-interval 20ms --rate 1000 --param batch=60 --param slots=20000 "
      "--verify=off");
  EXPECT_GT(document["cases"][0]["config"]["duration"], 5);
  EXPECT_EQ(document["cases"][0]["drift"][0]["drifts"], false);
}

TEST(Soak, NativeMemoryAndPausesAreWatchedToo) {
  std::map<Watched, Curve> series;
  for (int second = 1; second <= 60; ++second) {
    series[Watched::Live].emplace_back(second, 50e6 + 1e3 * second);
    series[Watched::Native].emplace_back(second, 1e6 * second);
    series[Watched::Pause].emplace_back(second, 1e-3 * second);
  }
  // The workload's threads free their memory as they end.
  series[Watched::Native].emplace_back(61, 1e6);
  EXPECT_THAT(drift_text(drift_of(series)),
              AllOf(StartsWith("Native memory rose"), HasSubstr("pause rose")));
}

TEST(Soak, RefusesBadInput) {
  expect_refusal("soak --mode single --young 20", "no effect");
  expect_refusal("soak --ops 5 --case-duration 1s", "contradicts");
  expect_refusal("soak --param no-such=1", "no-such");
  expect_refusal("soak --junit /dev/null/j.xml", "--junit");
}

}  // namespace
}  // namespace evaclab::testing
