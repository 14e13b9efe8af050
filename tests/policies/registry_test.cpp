#include <gmock/gmock.h>

#include <algorithm>

#include "policies/options.hpp"
#include "policies/wrapper.hpp"
#include "tests/policies/heaps.hpp"

namespace evaclab {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::ThrowsMessage;

struct EveryRegion : Wrapper<CollectionSetPolicy> {
  using Wrapper::Wrapper;
  RegionChoice choose(const EvacuationSnapshot& snapshot) const override {
    return {.evacuate = {snapshot.regions.begin(), snapshot.regions.end()}};
  }
};

TEST(Registry, BothBudgetersPayForAnotherPolicysChoiceInItsOrder) {
  PolicyRegistry registry = built_in_policies();
  registry.add<EveryRegion>({.name = "every", .wraps = built_in::kGarbageFirst});
  for (const std::string& budgeting : registry.names(PolicyKind::Budgeting)) {
    MarkedHeap marked{.settings = {.collection_set = "every", .budgeting = budgeting}};
    const RegionId full = marked.add(0.99);
    const RegionId empty = marked.add(0.01);
    EXPECT_THAT(marked.plan(registry).collection_set, ElementsAre(full, empty)) << budgeting;
  }
}

TEST(Registry, AWrapperHasTheParametersOfWhatItWraps) {
  PolicyRegistry registry = built_in_policies();
  registry.add<Wrapper<LabPolicy>>({.name = "inner", .wraps = built_in::kFairLabs});
  registry.add<Wrapper<LabPolicy>>({.name = "outer", .wraps = "inner"});
  const PolicySettings settings =
      with_parameter({.lab_sizing = "outer"}, "lab-growth-divisor", std::uint64_t{2});
  EXPECT_EQ(policies_with(settings, Mode::Generational, registry)
                .labs->next_size({.previous = Words(1000), .unclaimed = regions(100)}),
            Words(1500));
}

TEST(Registry, RefusesWhatCouldNotWork) {
  PolicyRegistry registry = built_in_policies();
  using Labs = Wrapper<LabPolicy>;
  const auto refused = [](const char* why) { return ThrowsMessage<BadParameters>(HasSubstr(why)); };
  EXPECT_THAT([&] { registry.add<Labs>({"fair"}); }, refused("taken"));
  EXPECT_THAT([&] { registry.add<Labs>({.name = "a", .wraps = "cost"}); },
              refused("doubling, fair"));
  EXPECT_THAT([&] { registry.add<Labs>({"a", "", {count_parameter("n", 9, "", 0, 8)}}); },
              refused("bounds"));
  EXPECT_THAT([] { policies_with({.trigger = "absent"}); }, refused("no trigger policy"));
  EXPECT_THAT([] { policies_with(with_parameter({}, "confidence", 99.0)); }, refused("range"));
  EXPECT_THAT([] { policies_with(with_parameter({}, "old-lag", 1.0)); }, refused("in force"));

  registry.add<Labs>({"clashing", "", {count_parameter("confidence", 1, "", 0, 8)}, "fair"});
  EXPECT_THAT([&] { make_policies({.lab_sizing = "clashing"}, {}, registry); },
              refused("differently"));
  registry.add<Labs>({"hollow"});
  EXPECT_THAT([&] { make_policies({.lab_sizing = "hollow"}, {}, registry); },
              ThrowsMessage<PolicyFault>(HasSubstr("`wraps`")));
}

TEST(Registry, SaysWhyAParameterIsIdle) {
  const auto why = [](const char* name, const PolicySettings& settings,
                      Mode mode = Mode::Generational) {
    return built_in_policies().parameter_idleness(name, settings, mode);
  };
  EXPECT_EQ(why("confidence", {}), "");
  EXPECT_EQ(why("confidence", settings_of(Preset::Tuned)), "with --trigger costs");
  EXPECT_EQ(why("confidence", {.heuristic = Heuristic::Static}), "with --heuristic static");
  EXPECT_EQ(why("small-old", {.heuristic = Heuristic::Static}), "");
  EXPECT_EQ(why("old-lag", {.tenuring = built_in::kCostTenuring}), "");
  EXPECT_EQ(why("negligible-gain", {}), "with --reserve-sizing share");
  EXPECT_EQ(why("hoped-survival", settings_of(Preset::Tuned), Mode::Single), "with --mode single");
}

TEST(OptionTable, EveryDrawIsWithinItsRangeAndReadsBack) {
  for (const PolicyOption& option : policy_options()) {
    const Parameter& parameter = option.parameter;
    SCOPED_TRACE(parameter.name);
    EXPECT_THAT(option.draws, Not(::testing::IsEmpty()));
    EXPECT_EQ(parameter.least.has_value(), !option.placeholder.empty());
    for (const ParameterValue& value : option.draws) {
      EXPECT_TRUE(value >= parameter.least.value_or(value) &&
                  value <= parameter.most.value_or(value));
      PolicySettings settings;
      option.set(settings, value);
      EXPECT_TRUE(option.get(settings) == value);
      EXPECT_FALSE(settings.never_tenures());
    }
  }
}

TEST(OptionTable, EachKindHasAnOptionThatOffersAndDrawsAllThatIsRegistered) {
  PolicyRegistry registry = built_in_policies();
  registry.add<EveryRegion>({.name = "every", .wraps = built_in::kGarbageFirst});
  const std::vector<PolicyOption> options = policy_options(registry);
  for (const PolicyKind kind : all_of<PolicyKind>()) {
    const auto row = std::ranges::find_if(
        options, [&](const PolicyOption& one) { return one.parameter.name == name_of(kind); });
    ASSERT_NE(row, options.end()) << name_of(kind);
    EXPECT_EQ(row->parameter.choices, registry.names(kind));
    EXPECT_THAT(row->draws, SizeIs(registry.names(kind).size()));
    PolicySettings settings;
    row->set(settings, std::string("chosen"));
    EXPECT_EQ(settings.policy_in_force(kind), "chosen");
  }
  EXPECT_THAT(registry.names(PolicyKind::CollectionSet), Contains("every"));
}

TEST(OptionTable, GivenValuesLieOverThePresetAndOthersFollowThem) {
  const PolicySettings settings = resolve_policy_settings(
      {{"evac-waste", 3.0}, {"preset", std::string("tuned")}}, Mode::Generational);
  EXPECT_EQ(settings.waste(Account::Old), 3.0);
  EXPECT_EQ(settings.policy_in_force(PolicyKind::Budgeting), "demand");
  EXPECT_THROW(resolve_policy_settings(
                   {{"min-tenuring-age", std::uint64_t{3}}, {"max-tenuring-age", std::uint64_t{2}}},
                   Mode::Generational),
               BadParameters);
}

}  // namespace
}  // namespace evaclab
