#include <gmock/gmock.h>

#include <algorithm>

#include "heap/base/sabotage.hpp"
#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

using ::testing::HasSubstr;

constexpr int kSeedBudget = 200;

std::string campaign(const std::string& program, int seeds) {
  return "python3 -B " + source_path("ci/hunt/campaign.py") + " --jobs 1 --program " + program +
         " --seeds " + std::to_string(seeds);
}

TEST(Campaign, FindsNothingWithoutSabotageAndReachesEveryRarePath) {
  const Finished finished = shell(campaign("evaclab-sabotaged", kSeedBudget));
  EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
}

TEST(Campaign, FailsIfARarePathWasNotReached) {
  const Finished finished = shell(campaign("evaclab", 1));
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, HasSubstr("1 seeds, 0 findings\nNever reached: "));
}

class Sabotaged : public ::testing::TestWithParam<Protection> {};

TEST_P(Sabotaged, IsCaughtAndReplays) {
  const std::string sabotage = "EVACLAB_SABOTAGE=" + std::string(name_of(GetParam())) + " ";
  const std::string report = shell(sabotage + campaign("evaclab-sabotaged", kSeedBudget)).out;
  constexpr std::string_view kLabel = "Replay: ";
  ASSERT_THAT(report, HasSubstr(std::string(kLabel)));
  const std::string replay = report.substr(report.rfind(kLabel) + kLabel.size());
  EXPECT_EQ(shell(sabotage + replay).status, 4) << report;
  EXPECT_EQ(shell(replay).status, 0) << report;
}

INSTANTIATE_TEST_SUITE_P(Each, Sabotaged, ::testing::ValuesIn(all_of<Protection>()),
                         [](const auto& sabotage) {
                           std::string name(name_of(sabotage.param));
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace evaclab::testing
