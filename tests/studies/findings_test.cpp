#include <gmock/gmock.h>

#include "tests/studies/results.hpp"

// The findings of docs/studies.md. Its loads were chosen and its tables measured on seeds 1 to 30,
// so these tests judge on seeds from 101. Never choose a load or a bound on those.

namespace evaclab::testing {
namespace {

using ::testing::AllOf;
using ::testing::Ge;
using ::testing::Le;

constexpr int kFirstJudgingSeed = 101;

/// Some runs of one arm.
class Sample {
 public:
  explicit Sample(const std::string& arguments, int runs = 1) {
    for (int seed = kFirstJudgingSeed; seed < kFirstJudgingSeed + runs; ++seed) {
      runs_.push_back(run_result(arguments + " --seed " + std::to_string(seed)));
    }
  }

  /// Summed over the runs.
  double operator[](const std::string& metric) const {
    double sum = 0;
    for (const Json& run : runs_) sum += metric_of(run, metric);
    return sum;
  }
  const Json& first() const { return runs_.front(); }

 private:
  std::vector<Json> runs_;
};

std::string fixed_age(const std::string& age) {
  return " --min-tenuring-age " + age + " --max-tenuring-age " + age;
}

TEST(LabHoarding, ACapOrAHigherWasteFactorSavesCopies) {
  const Sample neither("lab-hoarding --evac-waste 1.2 --max-evac-lab-ratio 0");
  const Sample capped("lab-hoarding --evac-waste 1.2 --max-evac-lab-ratio 16");
  const Sample generous("lab-hoarding --evac-waste 2.0 --max-evac-lab-ratio 0");
  EXPECT_EQ(neither.first()["causes"][0]["cause"], "reserve-stranded");
  for (const char* metric : {"failures.evacuation", "cycles.degenerated"}) {
    EXPECT_LT(capped[metric], neither[metric]) << metric;
    EXPECT_LT(generous[metric], neither[metric]) << metric;
  }
  EXPECT_LT(capped["bytes.stranded"] / capped["bytes.evacuated"],
            neither["bytes.stranded"] / neither["bytes.evacuated"]);
}

TEST(LabHoarding, TheCapStrandsMoreWhenOneThreadCopiesLargeObjects) {
  const auto stranded_share = [](const std::string& ratio) {
    const Sample sample(
        "lab-hoarding --threads 1 --cores 2 --param max-size=16k --param allocation-rate=500 "
        "--param mid-lifetime=200ms --duration 1s --max-evac-lab-ratio " +
        ratio);
    return sample["bytes.stranded"] / sample["bytes.evacuated"];
  };
  EXPECT_GT(stranded_share("16"), stranded_share("0"));
}

TEST(WasteSweep, ALowFactorFailsCopiesAndAHighOneShrinksTheCollectionSet) {
  for (const std::string load : {"extremem --rate 2000", "warehouse --rate 300000"}) {
    const std::string arm = "waste-sweep --heap 32m --param live=31 --workload " + load;
    const Sample low(arm + " --evac-waste 1.0", 2);
    const Sample high(arm + " --evac-waste 3.0", 2);
    EXPECT_GT(low["failures.evacuation"], high["failures.evacuation"]) << load;
    EXPECT_LT(low["cycles.budget-limited"], high["cycles.budget-limited"]) << load;
  }
}

TEST(GenerationalVsSingle, GenerationsDegenerateLessForLessCpu) {
  using Load = std::pair<std::string, int>;
  for (const auto& [load, seeds] :
       {Load("extremem --rate 1500", 2), Load("warehouse --rate 450000", 2)}) {
    const Sample single("generational-vs-single --mode single --workload " + load, seeds);
    const Sample generational("generational-vs-single --workload " + load, seeds);
    EXPECT_LT(generational["cycles.degenerated"], single["cycles.degenerated"]) << load;
    EXPECT_LT(generational["gc.cpu"], single["gc.cpu"]) << load;
  }
}

TEST(Loans, KeepCyclesConcurrent) {
  const Sample off("loans --rate 1400 --loans off", 3);
  const Sample on("loans --rate 1400 --loans on", 3);
  EXPECT_LT(on["cycles.degenerated"], off["cycles.degenerated"]);
  EXPECT_LT(on["failures.allocation"], off["failures.allocation"]);
}

TEST(Loans, RepayingOneDoesNotForceAFullCycle) {
  const Sample overloaded("loans --rate 1700 --loans on");
  EXPECT_GT(overloaded["cycles.degenerated"], 0);
  EXPECT_EQ(overloaded["cycles.full"], 0);
}

Sample promotion_of(const std::string& garbage, const std::string& way) {
  return Sample("region-promotion --param set-up-garbage=" + garbage + " --region-promotion " +
                way);
}

double garbage_into_old(const Sample& sample) {
  return sum_over_cycles(sample.first(), "/garbage-promoted-in-place");
}

TEST(RegionPromotion, InThePauseLengthensItAndCarriesSparseRegionsIntoOld) {
  const Sample pause = promotion_of("0.3", "pause");
  for (const std::string way : {"evacuate", "hybrid"}) {
    const Sample concurrent = promotion_of("0.3", way);
    EXPECT_GT(pause["pause.max"], 10 * concurrent["pause.max"]) << way;
    EXPECT_GT(garbage_into_old(pause), 2 * garbage_into_old(concurrent)) << way;
  }
}

TEST(RegionPromotion, HybridAcceptsTheGarbageOfDenseRegionsToSaveCopying) {
  const Sample evacuate = promotion_of("0.1", "evacuate");
  const Sample hybrid = promotion_of("0.1", "hybrid");
  EXPECT_EQ(garbage_into_old(evacuate), 0);
  EXPECT_GT(garbage_into_old(hybrid), 0);
  EXPECT_LT(hybrid["bytes.evacuated"], evacuate["bytes.evacuated"]);
}

TEST(TenuringOnExtremem, PromotingEarlyCostsOldCyclesAndNeverPromotingCostsMost) {
  const Sample always("tenuring-extremem" + fixed_age("1"));
  const Sample late("tenuring-extremem" + fixed_age("15"));
  const Sample never("tenuring-extremem" + fixed_age("16"));
  for (const char* metric : {"bytes.promoted", "cycles.old", "gc.cpu"}) {
    EXPECT_GT(always[metric], late[metric]) << metric;
  }
  EXPECT_EQ(never["bytes.promoted"], 0);
  EXPECT_GT(never["gc.cpu"], always["gc.cpu"]);
}

TEST(TenuringOnWarehouse, EachFixedAgeCostsWhatTheStudySays) {
  // The study's figures are the mean of ten runs.
  const auto cpu = [](const std::string& ages, int runs) {
    return Sample("tenuring-warehouse" + ages, runs)["gc.cpu"] / runs;
  };
  const double adaptive = cpu("", 10);
  EXPECT_THAT(cpu(fixed_age("1"), 10) / adaptive, AllOf(Ge(0.93), Le(0.98)));
  EXPECT_THAT(cpu(fixed_age("7"), 10) / adaptive, AllOf(Ge(1.00), Le(1.06)));
  EXPECT_THAT(cpu(fixed_age("15"), 10) / adaptive, AllOf(Ge(1.3), Le(1.45)));
  EXPECT_GT(cpu(fixed_age("16"), 1) / adaptive, 4);
}

}  // namespace
}  // namespace evaclab::testing
