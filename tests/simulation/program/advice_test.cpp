#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

struct Trouble {
  std::string name;
  std::string cause;
  /// The first of the advised options.
  std::string option;
  std::string run;
};

void PrintTo(const Trouble& trouble, std::ostream* out) { *out << trouble.run; }

int failures_in(const Json& result) {
  int failures = 0;
  for (const Json& cause : result.at("causes")) failures += cause.at("cycles").get<int>();
  return failures;
}

class Advice : public ::testing::TestWithParam<Trouble> {};

TEST_P(Advice, ChangesOnlyWhatIsNotSetAndHalvesTheFailures) {
  const Json before = run_result("--simulate " + GetParam().run);
  ASSERT_GE(failures_in(before), 4);
  const Json& cause = before["causes"][0];
  EXPECT_EQ(cause["cause"], GetParam().cause);
  EXPECT_EQ(cause["option"], GetParam().option);

  const Json after = shell(cause.at("command").get<std::string>() + " --json -").json();
  EXPECT_EQ(after["outcome"], "ok");
  EXPECT_LE(failures_in(after), failures_in(before) / 2) << cause["advice"];
  EXPECT_EQ(after["config"]["params"].dump(), before["config"]["params"].dump());
  EXPECT_EQ(after["config"]["rate"], before["config"]["rate"]);

  const auto arguments = cause.at("arguments").get<std::vector<std::string>>();
  for (std::size_t i = 0; i < arguments.size(); i += 2) {
    const std::string option = arguments[i].substr(2);
    EXPECT_NE(after["config"].at(option), before["config"].at(option)) << option;
    for (const char* key : {"advice", "command"}) {
      EXPECT_THAT(cause[key].get<std::string>(),
                  ::testing::HasSubstr(arguments[i] + " " + arguments.at(i + 1)));
    }
  }
}

const std::string kRushedCache = "--workload cache --heap 16m --warmup 10ms --duration 80ms ";
const std::string kArrays = "--workload stress --warmup 0s --param batch=1 ";
const std::string kHugeArrays =
    kArrays + "--param slots=0 --param min-size=26m --param max-size=26m --rate 10 --ops 20 ";
const std::string kMixedArrays =
    kArrays + "--param pattern=random --param min-size=1k --rate 1000 --ops 400 ";

INSTANTIATE_TEST_SUITE_P(
    ForEachCause, Advice,
    ::testing::ValuesIn(std::vector<Trouble>{
        {"LateTrigger", "late-trigger", "--young",
         kRushedCache + "--param live=15 --rate 400000 --threads 4 --cores 4"},
        {"LateTriggerWithPacingOn", "late-trigger", "--heap",
         kRushedCache +
             "--param live=60 --rate 400000 --threads 4 --preset jdk25 --duration 400ms"},
        {"LateTriggerWhenPassive", "late-trigger", "--heuristic",
         kRushedCache + "--param live=20 --rate 100000 --heuristic passive"},
        {"LateTriggerForLargeObjects", "late-trigger", "--min-free-threshold",
         kMixedArrays + "--heap 32m --param slots=20 --param live=20 --param max-size=2m"},
        {"ReserveSpent", "reserve-spent", "--evac-waste",
         "evac-waste --evac-waste 1.2 --warmup 100ms --duration 1s"},
        {"ReserveStranded", "reserve-stranded", "--max-evac-lab-ratio",
         "lab-hoarding --heap 64m --param allocation-rate=500 --duration 200ms --evac-waste 1.2 "
         "--max-evac-lab-ratio 0"},
        {"OldFull", "old-full", "--young",
         kRushedCache + "--param live=38 --rate 300000 --young 70"},
        {"OldFullWithAdaptiveSizingOn", "old-full", "--heap",
         kRushedCache + "--param live=66 --rate 200000 --young 40 --generation-sizing adaptive"},
        {"NoContiguousSpace", "no-contiguous-space", "--region-size",
         kMixedArrays + "--heap 16m --region-size 16k --mode single --param slots=200 "
                        "--param live=70 --param max-size=500k --ops 2000"},
        {"ObjectTooLarge", "object-too-large", "--heap", kHugeArrays + "--heap 64m"},
        {"ObjectTooLargeForYoungAlone", "object-too-large", "--young",
         kHugeArrays + "--heap 160m --young 15"},
        {"Injected", "injected", "--fault",
         kRushedCache + "--param live=10 --rate 50000 --fault alloc-idle=0.1"}}),
    [](const auto& trouble) { return trouble.param.name; });

}  // namespace
}  // namespace evaclab::testing
