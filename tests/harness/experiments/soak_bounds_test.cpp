// A soak keeps to its time, and to the options that it is given.

#include "tests/harness/experiments/support.hpp"

namespace evaclab::testing {
namespace {

const std::string kLeak =
    "soak --draw off --workload churn --heap 8m --mode single --warmup 0s --guaranteed-interval "
    "25ms --verify=off --param live=10 --param allocation-rate=2 --param leak-rate=0.6 ";

TEST(SoakBounds, DriftThatThereIsNoTimeToConfirmIsReportedAsSuch) {
  const std::string command = kLeak + "--simulate --duration 1ms --case-duration 1s";
  const Json document = document_of(command);
  ASSERT_EQ(document["cases"].size(), 1);
  EXPECT_EQ(document["cases"][0]["config"]["duration"], 1);
  EXPECT_THAT(document["verdict"], HasSubstr("1 drift that there was no time to confirm"));
  const std::string replay = document["cases"][0]["command"];
  EXPECT_THAT(evaclab(command).out, AllOf(HasSubstr("live size rose"), HasSubstr(replay)));
  EXPECT_EQ(shell(replay).status, 1);
}

TEST(SoakBounds, ALongCaseNeedsNoConfirmationOfALeak) {
  const Json document = document_of(
      kLeak + "--simulate --duration 1ms --case-duration 6500ms --guaranteed-interval 400ms", 1);
  EXPECT_EQ(document["cases"][0]["outcome"], "drift");
  EXPECT_EQ(document["cases"][0]["config"]["duration"], 6.5);
}

TEST(SoakBounds, AScenariosWarmUpKeepsWithinItsShare) {
  const TempFolder folder;
  const Json document = document_of("soak --duration 50ms --plugin '" SCRIPTED_PLUGIN "' " +
                                    folder.write("s.toml", "heap = \"4m\"\n"));
  EXPECT_EQ(document["cases"][0]["config"]["warmup"], 0.05);
}

TEST(SoakBounds, ARegionSizeNeedsToFitOnlyTheDrawnHeaps) {
  for (const char* length : {"--case-duration 1ms", "--ops 5"}) {
    const Json document =
        document_of(std::string("soak --simulate --cases 3 --region-size 4k ") + length);
    ASSERT_EQ(document["cases"].size(), 3);
    for (const Json& entry : document["cases"]) EXPECT_EQ(entry["config"]["region-size"], 4096);
  }
}

}  // namespace
}  // namespace evaclab::testing
