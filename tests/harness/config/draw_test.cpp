#include "harness/config/draw.hpp"

#include <gtest/gtest.h>

#include <set>

#include "harness/experiments/soak/case_draw.hpp"

namespace evaclab {
namespace {

using Drawer = std::function<Config(const Choices& fixed, std::uint64_t seed)>;

Config for_a_run(const Choices& fixed, std::uint64_t seed) {
  return with_drawn_collector(fixed.with(&Settings::seed, seed));
}

Config for_a_soak(const Choices& fixed, std::uint64_t seed) {
  Random random(seed);
  return draw_case(fixed, CaseKind::Varied, random);
}

Choices small_heap() { return Choices().with(&Settings::heap, 64_MiB); }

class DrawnPolicies : public ::testing::TestWithParam<Drawer> {};

INSTANTIATE_TEST_SUITE_P(RunAndSoak, DrawnPolicies, ::testing::Values(for_a_run, for_a_soak));

TEST_P(DrawnPolicies, IncludeEveryTriggerAndEveryParameter) {
  std::set<std::string> turned;
  for (std::uint64_t seed = 1; seed <= 3000; ++seed) {
    // A command leaves out what has no effect.
    const std::vector<std::string> words = GetParam()(small_heap(), seed).arguments();
    for (std::size_t i = 1; i < words.size(); ++i)
      turned.insert(words[i - 1] + " " + words[i].substr(0, words[i].find('=')));
  }
  for (const PolicyType& type : built_in_policies().types()) {
    if (type.kind == PolicyKind::Trigger) {
      EXPECT_TRUE(turned.contains("--trigger " + type.name)) << type.name;
    }
    for (const PolicyParameter& parameter : type.parameters)
      EXPECT_TRUE(turned.contains("--policy-param " + parameter.name)) << parameter.name;
  }
}

TEST_P(DrawnPolicies, KeepAParameterThatIsGivenAndGiveItAnEffect) {
  const Choices fixed = small_heap().with(&Settings::policy_parameters, "learning-cycles=7");
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    const std::string command = GetParam()(fixed, seed).command();
    EXPECT_NE(command.find("learning-cycles=7"), std::string::npos) << command;
  }
}

}  // namespace
}  // namespace evaclab
