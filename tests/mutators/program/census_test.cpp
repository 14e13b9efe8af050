#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

/// A simulated run that tenures only at the oldest age, so that the census shows whole lifetimes.
class Lifetimes {
 public:
  explicit Lifetimes(const std::string& arguments)
      : result_(run_result("--simulate --young 60 --evac-reserve 30 --min-tenuring-age 15 "
                           "--max-tenuring-age 15 --warmup 2s --duration 1s --param live=10 " +
                           arguments)) {}

  double metric(const char* name) const { return result_["metrics"][name]; }

  /// Of the bytes allocated, the share that a census found alive at this age.
  double reaching(std::size_t age) const {
    double alive = 0;
    double seconds = 0;
    for_each_cycle([&](const Json& cycle, double since_last) {
      alive += cycle["census"][age].get<double>();
      seconds += since_last;
    });
    return alive / (seconds * metric("bytes.allocated-per-second"));
  }

  /// The whole cycles that fit in a time.
  std::size_t cycles_in(double seconds) const {
    return static_cast<std::size_t>(seconds * metric("cycles.young") / metric("run.seconds"));
  }

 private:
  template <class Visit>
  void for_each_cycle(Visit visit) const {
    double last_start = 0;
    for (const Json& cycle : result_["cycles"]) {
      if (!cycle.contains("census")) continue;
      const double start = cycle["start"];
      if (cycle["measured"]) visit(cycle, start - last_start);
      last_start = start;
    }
  }

  Json result_;
};

TEST(Census, ShowsTheLifetimesThatChurnWasAskedFor) {
  const Lifetimes churn(
      "--workload churn --heap 64m --param allocation-rate=200 --param mid-share=0.02 "
      "--param mid-lifetime=700ms --param long-share=0.004");
  EXPECT_NEAR(churn.metric("bytes.allocated-per-second") / (200 << 20), 1, 0.05);
  const std::size_t lifetime = churn.cycles_in(0.7);
  ASSERT_GE(lifetime, 4U);
  ASSERT_LE(lifetime, 11U);
  EXPECT_NEAR(churn.reaching(1), 0.024, 0.003);
  EXPECT_NEAR(churn.reaching(lifetime - 2), 0.024, 0.003);
  EXPECT_NEAR(churn.reaching(lifetime + 2), 0.004, 0.001);
}

TEST(Census, ShowsMidLifeDeathsInExtrememAndAlmostNoneInWarehouse) {
  const Lifetimes extremem(
      "--heap 48m --param customer-threads=50 --param customer-period=500ms "
      "--param customer-think-time=400ms");
  EXPECT_GT(extremem.reaching(1) - extremem.reaching(10), 0.013);

  const Lifetimes warehouse("--workload warehouse --heap 48m --rate 20000");
  EXPECT_LT(warehouse.reaching(1) - warehouse.reaching(10), 0.002);
  EXPECT_LT(warehouse.reaching(0), 0.05);
}

}  // namespace
}  // namespace evaclab::testing
