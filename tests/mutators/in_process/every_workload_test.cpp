#include <gtest/gtest.h>

#include "tests/mutators/in_process/bench.hpp"

namespace evaclab::testing {
namespace {

using namespace std::chrono_literals;

struct Variant {
  std::string label;
  std::string workload;
  Given given;
  std::uint64_t ops;
};

void PrintTo(const Variant& variant, std::ostream* out) { *out << variant.label; }

/// Short times and cheap visits, so that every chore is done often within a few hundred ops.
Variant small_shop(std::string label, Given given) {
  given.insert({{"customer-threads", whole(12)},
                {"customer-period", Duration(60ms)},
                {"browsing-expiration", Duration(200ms)},
                {"server-threads", whole(3)},
                {"server-period", Duration(5ms)},
                {"num-customers", whole(50)},
                {"keyword-search-count", whole(2)},
                {"selection-criteria-count", whole(1)},
                {"product-review-length", whole(8)}});
  return {std::move(label), "extremem", std::move(given), 400};
}

Variant small_churn(const std::string& shape) {
  return {"churn_" + shape,
          "churn",
          {{"shape", shape},
           {"op-size", 8_KiB},
           {"long-share", 0.2},
           {"mid-lifetime", Duration(50ms)},
           {"leak-rate", 0.01},
           {"large-share", 0.1},
           {"large-size", 200_KiB},
           {"mutation-rate", 5000.0},
           {"skew", 1.0}},
          2000};
}

std::vector<Variant> variants() {
  std::vector<Variant> all = {
      small_shop("extremem_table_locks", {}),
      small_shop("extremem_fine_locks",
                 {{"fast-and-furious", true}, {"max-array-length", whole(7)}}),
      small_shop("extremem_phased",
                 {{"phased-updates", true}, {"phased-update-interval", Duration(200ms)}}),
      small_shop("extremem_names_clash",
                 {{"dictionary-size", whole(8)}, {"num-products", whole(20)}}),
      {"warehouse", "warehouse", {{"business-report-weight", 0.5}, {"remote-orders", 0.5}}, 3000},
      {"cache", "cache", {}, 10'000},
      {"trees", "trees", {{"max-depth", whole(4)}}, 2},
  };
  for (const char* shape : {"flat", "list", "tree", "fifo", "random"})
    all.push_back(small_churn(shape));
  for (Variant& variant : all) variant.given["live"] = 15.0;
  return all;
}

class EveryWorkload : public ::testing::TestWithParam<Variant> {};

TEST_P(EveryWorkload, KeepsItsDataWithSeveralThreadsUnderConstantCollection) {
  const Variant& variant = GetParam();
  Trial trial(variant.workload, variant.given, {.threads = 4});
  EXPECT_NO_THROW(trial.run(variant.ops));
  EXPECT_GT(trial.bench().cycles(), 0U);
}

TEST_P(EveryWorkload, ChecksumDoesNotDependOnPadding) {
  const Variant& variant = GetParam();
  const Given fixed = all_given(resolved(variant.workload, variant.given));
  const auto checksum = [&](const ObjectLayout& layout, bool harsh) {
    return Trial(variant.workload, fixed, {.harsh = harsh, .layout = layout}).run(variant.ops / 4);
  };
  EXPECT_EQ(checksum(ObjectLayout::of(Headers::Standard, false), true), checksum({}, false));
}

TEST_P(EveryWorkload, ChecksumDependsOnTheSeedAndNotOnTheCollector) {
  const Variant& variant = GetParam();
  const Given fixed = all_given(resolved(variant.workload, variant.given));
  const auto checksum = [&](Mode mode, Bytes heap, std::uint64_t seed) {
    return Trial(variant.workload, fixed,
                 {.heap = heap, .seed = seed, .mode = mode, .harsh = false})
        .run(variant.ops / 2);
  };
  const std::uint64_t expected = checksum(Mode::Generational, 6_MiB, 1);
  EXPECT_EQ(checksum(Mode::Single, 4_MiB, 1), expected);
  EXPECT_EQ(checksum(Mode::None, 48_MiB, 1), expected);
  const bool draws_numbers = variant.workload != "trees";
  EXPECT_EQ(checksum(Mode::Generational, 6_MiB, 2) != expected, draws_numbers);
}

INSTANTIATE_TEST_SUITE_P(, EveryWorkload, ::testing::ValuesIn(variants()),
                         ::testing::PrintToStringParamName());

class Sizing : public ::testing::TestWithParam<std::string> {};

TEST_P(Sizing, SetUpComesCloseToTheLiveShare) {
  // Extremem leaves a part for thinking customers, and a tree can only double.
  const std::map<std::string, double> lowest = {{"extremem", 0.82}, {"trees", 0.35}};
  Trial trial(GetParam(), {{"live", 40.0}}, {.heap = 16_MiB, .harsh = false});
  const double reached = trial.bench().live_bytes() / (16_MiB).scaled(0.4);
  EXPECT_GT(reached, lowest.contains(GetParam()) ? lowest.at(GetParam()) : 0.97);
  EXPECT_LT(reached, 1.03);
}

TEST_P(Sizing, FollowsTheLayoutUnlessThereIsATwin) {
  const Conditions own{.heap = 16_MiB, .harsh = false};
  Conditions widest = own;
  widest.layout = ObjectLayout::of(Headers::Standard, false);
  const Given live = {{"live", 30.0}};
  if (GetParam() == "extremem" || GetParam() == "warehouse") {
    EXPECT_NEAR(Trial(GetParam(), live, widest).bench().live_bytes() /
                    Trial(GetParam(), live, own).bench().live_bytes(),
                1, 0.03);
  } else {
    EXPECT_TRUE(all_given(resolved(GetParam(), live, widest)) ==
                all_given(resolved(GetParam(), live, own)));
  }
}

TEST_P(Sizing, ResultsAreInRangeAndHoldInAnotherHeap) {
  const WorkloadType type = workload_named(GetParam());
  for (const Bytes heap : {256_KiB, 16_MiB, 8_GiB, 32_GiB}) {
    for (const unsigned threads : {1U, 256U}) {
      const Given sized =
          all_given(resolved(type.name, {{"live", 40.0}}, {.heap = heap, .threads = threads}));
      for (const Parameter& parameter : type.parameters) {
        const ParameterValue& value = sized.at(parameter.name);
        EXPECT_TRUE(value.index() == parameter.default_value.index() &&
                    value >= parameter.least.value_or(value) &&
                    value <= parameter.most.value_or(value))
            << parameter.name;
      }
      const Parameters again = resolved(type.name, sized, {.heap = 1_GiB, .rate = 77});
      EXPECT_TRUE(all_given(again) == sized);
      EXPECT_GT(type.default_rate(again), 0);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Sizing,
                         ::testing::Values("extremem", "warehouse", "churn", "cache", "trees"),
                         [](const auto& named) { return named.param; });

}  // namespace
}  // namespace evaclab::testing
