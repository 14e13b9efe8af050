#include <gmock/gmock.h>

#include <vector>

#include "tests/policies/heaps.hpp"

namespace evaclab {
namespace {

using ::testing::ElementsAre;

std::vector<std::uint64_t> lab_sizes(const PolicySettings& settings, int count) {
  const Policies policies = policies_with(settings);
  LabRequest request{.unclaimed = regions(100)};
  std::vector<std::uint64_t> words;
  for (int i = 0; i < count; ++i) {
    request.previous = policies.labs->next_size(request);
    words.push_back(request.previous.count());
  }
  return words;
}

TEST(Labs, DoubleUpToTheRatioOrElseTheLargestLab) {
  EXPECT_THAT(lab_sizes({}, 6), ElementsAre(258, 516, 1032, 2064, 4128, 4128));
  EXPECT_THAT(lab_sizes({.max_evac_lab_ratio = 1}, 2), ElementsAre(258, 258));
  EXPECT_EQ(lab_sizes({.max_evac_lab_ratio = 0}, 20).back(), 32768);
  EXPECT_EQ(lab_sizes({.max_evac_lab_ratio = 1024}, 20).back(), 32768);
}

TEST(Labs, AFairOneIsAtMostHalfOfAnEqualShareOfWhatIsLeft) {
  const LabRequest request{.previous = Words(30000), .unclaimed = 1_MiB, .copiers = 16};
  EXPECT_EQ(policies_with(settings_of(Preset::Tuned)).labs->next_size(request), Words(4096));
}

TEST(SleepPacing, TaxesAllButATenthOfTheFreeSpace) {
  const Policies policies = policies_with({.pacing = built_in::kSleepPacing});
  PacingSnapshot snapshot{.phase = Phase::Mark,
                          .heap = heap_of(generation(300, 200), generation(0, 0)),
                          .work_expected = regions(180)};
  const auto allowed = [&] { return policies.pacing->allowance(snapshot).value() / regions(1); };
  EXPECT_NEAR(allowed(), 10, 0.01);
  snapshot.work_done = snapshot.work_expected;
  EXPECT_NEAR(allowed(), 10 + 90 / 1.1, 0.01);
  snapshot.phase = Phase::Evacuate;
  EXPECT_NEAR(allowed(), 10 + 45 / 1.1, 0.01);

  snapshot.kind = CycleKind::Old;
  EXPECT_NEAR(allowed(), 91, 0.01);
}

Recovery recovery_from(FailedRequest request, const PolicySettings& settings = {},
                       unsigned degenerated = 0) {
  return policies_with(settings).recovery->on_failure({request, degenerated});
}

TEST(Recovery, DegeneratesUnlessOnlyAFullCycleCanHelp) {
  EXPECT_EQ(recovery_from(FailedRequest::Allocation), Recovery::Degenerate);
  EXPECT_EQ(recovery_from(FailedRequest::YoungCopy), Recovery::Degenerate);
  EXPECT_EQ(recovery_from(FailedRequest::OldCopy), Recovery::Full);
  EXPECT_EQ(recovery_from(FailedRequest::HumongousAllocation), Recovery::Full);
  EXPECT_EQ(recovery_from(FailedRequest::Allocation, {.degenerated_gc = false}), Recovery::Full);
  EXPECT_EQ(recovery_from(FailedRequest::Allocation, {}, 3), Recovery::Degenerate);
  EXPECT_EQ(recovery_from(FailedRequest::Allocation, {}, 4), Recovery::Full);
  EXPECT_EQ(recovery_from(FailedRequest::Allocation, {.heuristic = Heuristic::Passive}, 4),
            Recovery::Degenerate);
}

TEST(Recovery, GoesOnOnlyAfterAFailedCopy) {
  const PolicySettings settings{.on_evac_failure = EvacFailure::Continue};
  EXPECT_EQ(recovery_from(FailedRequest::YoungCopy, settings), Recovery::Continue);
  EXPECT_EQ(recovery_from(FailedRequest::OldCopy, settings), Recovery::Continue);
  EXPECT_EQ(recovery_from(FailedRequest::Allocation, settings), Recovery::Degenerate);
  EXPECT_EQ(recovery_from(FailedRequest::HumongousAllocation, settings), Recovery::Degenerate);
}

CycleRecord cycle_freeing(std::uint64_t count, CycleKind kind) {
  return {.kind = kind,
          .degenerated = kind != CycleKind::Full,
          .before = heap_of(generation(300, 300), generation(600, 600)),
          .after = heap_of(generation(300, 300 - count), generation(600, 600))};
}

TEST(Recovery, UpgradesAfterTwoFruitlessDegeneratedCyclesInARow) {
  const Policies policies = policies_with({});
  std::vector<bool> upgrades;
  for (const std::uint64_t freed : {1, 50, 0, 1}) {
    policies.recovery->observe(cycle_freeing(freed, CycleKind::Young));
    upgrades.push_back(policies.recovery->upgrade_to_full());
  }
  EXPECT_THAT(upgrades, ElementsAre(false, false, false, true));
}

TEST(Recovery, GivesUpAfterThreeFutileFullCyclesInARow) {
  const Policies policies = policies_with({});
  std::vector<bool> verdicts;
  for (const std::uint64_t freed : {5, 5, 100, 5, 5, 5}) {
    policies.recovery->observe(cycle_freeing(freed, CycleKind::Full));
    verdicts.push_back(policies.recovery->out_of_memory());
  }
  EXPECT_THAT(verdicts, ElementsAre(false, false, false, false, false, true));
}

TEST(Recovery, WhatIsFutileAndHowOftenAreParameters) {
  const PolicySettings hasty = with_parameter({}, "futile-compactions", std::uint64_t{1});
  for (const double workable : {2, 10}) {
    const Policies policies = policies_with(with_parameter(hasty, "workable-free", workable));
    policies.recovery->observe(cycle_freeing(50, CycleKind::Full));
    EXPECT_EQ(policies.recovery->out_of_memory(), workable == 10);
  }
}

}  // namespace
}  // namespace evaclab
