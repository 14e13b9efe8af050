#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <vector>

#include "tests/policies/heaps.hpp"

namespace evaclab {
namespace {

using ::testing::ElementsAre;
using Cohorts = std::map<std::uint64_t, std::uint64_t>;

Census census_of(const Cohorts& cohorts) {
  Census census;
  for (const auto& [age, words] : cohorts) census[Age(age)] = Words(words);
  return census;
}

/// The first cohorts of a population whose mortality falls from 0.9 at age 1 to 0.09 at age 5.
Census first_cohorts(std::size_t count) {
  constexpr std::array<std::uint64_t, 6> kWords{4096000, 409599, 122879, 61439, 43007, 39136};
  Census census;
  for (std::size_t age = 0; age < count; ++age) {
    census[Age(age)] = Words(kWords[std::min(age, kWords.size() - 1)]);
  }
  return census;
}

std::vector<std::uint64_t> thresholds(const char* rule, const std::vector<std::size_t>& censuses) {
  const Policies policies = policies_with({.tenuring = rule});
  TenuringSnapshot snapshot{.previous_threshold = policies.tenuring->initial_threshold()};
  std::vector<std::uint64_t> answers;
  for (const std::size_t cohorts : censuses) {
    snapshot.previous = std::exchange(snapshot.current, first_cohorts(cohorts));
    snapshot.previous_threshold = policies.tenuring->threshold(snapshot);
    answers.push_back(snapshot.previous_threshold.count());
  }
  return answers;
}

TEST(Mortality, BothRulesPassOpenJdksSequences) {
  for (const char* rule : {built_in::kMortalityTenuring, built_in::kJdk26Tenuring}) {
    const Policies policies = policies_with({.tenuring = rule});
    EXPECT_EQ(policies.tenuring->initial_threshold(), kOldestAge);
    EXPECT_EQ(policies.tenuring->threshold({.current = census_of({{0, 64}, {1, 64}})}), Age(1));
    EXPECT_THAT(thresholds(rule, {1, 2, 3, 4, 5, 6, 7}), ElementsAre(1, 2, 3, 4, 5, 5, 5));
    EXPECT_THAT(thresholds(rule, {1, 2, 3, 4, 5, 6}), ElementsAre(1, 2, 3, 4, 5, 5));
  }
}

TEST(Mortality, OnlyPr359MistakesAPromotedCohortForADeadOne) {
  const std::vector<std::size_t> censuses{1, 2, 3, 4, 5, 6, 6, 6, 6};
  EXPECT_THAT(thresholds(built_in::kMortalityTenuring, censuses),
              ElementsAre(1, 2, 3, 4, 5, 5, 6, 7, 7));
  EXPECT_THAT(thresholds(built_in::kJdk26Tenuring, censuses),
              ElementsAre(1, 2, 3, 4, 5, 5, 5, 5, 5));
}

TEST(Mortality, MatchesTheReferenceVectors) {
  struct Vector {
    Cohorts previous, current;
    std::uint64_t previous_threshold, pr359, jdk26;
    PolicySettings settings;
  };
  const Cohorts three{{0, 100000}, {1, 50000}, {2, 40000}};
  const Cohorts apart{{0, 100000}, {7, 50000}};
  const std::vector<Vector> vectors{
      {three, {{1, 50000}, {2, 40000}, {3, 39000}}, 16, 3, 3},
      {{{0, 4096}}, {}, 16, 1, 1},
      {{{0, 4097}}, {}, 16, 2, 2},
      {{{0, 8192}}, {{1, 6144}}, 16, 1, 1, {.tenuring_mortality = 0.25}},
      {{{0, 10000}}, {{1, 8999}}, 16, 2, 2},
      {{{0, 10000}}, {{1, 20000}}, 16, 1, 1},
      {apart, {{1, 10000}, {8, 10000}}, 2, 2, 2},
      {apart, {{1, 10000}, {8, 10000}}, 2, 9, 9, {.census_ignore_older = false}},
      {{{0, 100000}, {1, 50000}, {2, 40000}, {3, 40000}},
       {{1, 50000}, {2, 40000}, {3, 40000}},
       3,
       4,
       3},
      {three, {{1, 50000}, {2, 40000}, {3, 20000}}, 3, 4, 4},
      {{{0, 100000}}, {{1, 10000}}, 16, 4, 4, {.min_tenuring_age = Age(4)}},
      {{{5, 50000}}, {{6, 10000}}, 16, 6, 6, {.max_tenuring_age = Age(6)}},
      {{{14, 50000}}, {{15, 10000}}, 16, 15, 15},
      {{{0, 100000}}, {}, 16, 16, 16, {.min_tenuring_age = Age(16), .max_tenuring_age = Age(16)}},
      {{{0, 100000}}, {}, 16, 1, 1, {.max_tenuring_age = Age(1)}},
      {{{0, 50000}, {1, 50000}, {2, 50000}}, {{1, 50000}, {2, 50000}, {3, 50000}}, 15, 1, 1},
  };
  for (const Vector& vector : vectors) {
    SCOPED_TRACE(&vector - vectors.data() + 1);
    const auto answer_of = [&](const char* rule) {
      PolicySettings settings = vector.settings;
      settings.tenuring = rule;
      return policies_with(settings).tenuring->threshold(
          {census_of(vector.previous), census_of(vector.current), Age(vector.previous_threshold)});
    };
    EXPECT_EQ(answer_of(built_in::kMortalityTenuring), Age(vector.pr359));
    EXPECT_EQ(answer_of(built_in::kJdk26Tenuring), Age(vector.jdk26));
  }
}

}  // namespace
}  // namespace evaclab
