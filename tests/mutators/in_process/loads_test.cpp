#include <gmock/gmock.h>

#include "mutators/churn/schedule.hpp"
#include "tests/mutators/in_process/bench.hpp"

// What each workload promises about its load, measured in scheduled time.

namespace evaclab::testing {
namespace {

using namespace std::chrono_literals;

constexpr Conditions kCalm{.heap = 32_MiB, .harsh = false};

/// One client on the test's own mutator.
struct Steady {
  Steady(const std::string& workload, const Given& given, const Conditions& conditions = kCalm)
      : trial(workload, given, conditions),
        client(trial.workload().make_client(trial.bench().mutator(), 0)) {}

  /// Returns what they allocated.
  Bytes serve(std::uint64_t ops) {
    const Bytes before = trial.bench().mutator().allocated();
    trial.drive(*client, served, served + ops);
    served += ops;
    return trial.bench().mutator().allocated() - before;
  }
  Bytes serve(Duration time) {
    return serve(static_cast<std::uint64_t>(to_seconds(time) * trial.rate()));
  }

  Trial trial;
  std::unique_ptr<Client> client;
  std::uint64_t served = 0;
};

TEST(Trees, AnOpAllocatesAsDefined) {
  Steady load("trees", {{"long-lived-depth", whole(3)}, {"max-depth", whole(6)}});
  EXPECT_EQ(load.serve(1).count(), 2U * (16'912 * 31 + 4128 * 127) * 32);
}

TEST(Cache, AnOpAllocatesAsDefined) {
  Steady load("cache", {{"entries", whole(1000)}});
  EXPECT_NEAR(load.serve(10'000).as_double() / 10'000, 20 * 32 + 20 * 0.2 * (24 + 203), 20);
}

TEST(Churn, ReachesItsRateAndLiveSizeInEveryShape) {
  for (const char* shape : {"flat", "list", "tree", "fifo", "random"}) {
    Steady load("churn", {{"allocation-rate", 10.0},
                          {"live", 25.0},
                          {"long-share", 0.3},
                          {"mid-share", 0.3},
                          {"shape", std::string(shape)}});
    EXPECT_NEAR(load.serve(2s) / 20_MiB, 1, 0.01) << shape;
    EXPECT_NEAR(load.trial.bench().live_bytes() / 8_MiB, 1, 0.02) << shape;
  }
}

TEST(Churn, ReachesThemWithHumongousObjects) {
  Steady load(
      "churn",
      {{"allocation-rate", 100.0}, {"live", 20.0}, {"min-size", 100_KiB}, {"max-size", 600_KiB}},
      {.heap = 128_MiB, .harsh = false});
  EXPECT_NEAR(load.serve(2s) / 200_MiB, 1, 0.02);
  EXPECT_NEAR(load.trial.bench().live_bytes() / (128_MiB).scaled(0.2), 1, 0.05);
}

TEST(Churn, LeaksAtItsRate) {
  Steady load("churn", {{"allocation-rate", 10.0}, {"leak-rate", 2.0}, {"live-size", 1_MiB}});
  load.serve(2s);
  EXPECT_NEAR(load.trial.bench().live_bytes() / 5_MiB, 1, 0.02);
}

TEST(Churn, SkewDividesTheAllocationAsZipfDoes) {
  Trial trial("churn", {{"skew", 1.0}, {"op-size", 8_KiB}},
              {.heap = 32_MiB, .threads = 3, .harsh = false});
  std::array<Bytes, 3> allocated;
  trial.bench().on_threads(3, [&](Mutator& mutator, unsigned thread) {
    trial.drive(*trial.workload().make_client(mutator, thread), thread, 3000);
    allocated.at(thread) = mutator.allocated();
  });
  EXPECT_NEAR(allocated[0] / allocated[1], 2, 0.05);
  EXPECT_NEAR(allocated[0] / allocated[2], 3, 0.05);
  EXPECT_NEAR((allocated[0] + allocated[1] + allocated[2]) / (8_KiB * 3000), 1, 0.01);
}

TEST(Churn, SchedulesMoveRequestsAsStated) {
  using churn::Pattern;
  const auto when = [](Pattern pattern, double idle_level, Duration steady) {
    return churn::Schedule{pattern, 4s, idle_level}.when(steady);
  };
  EXPECT_EQ(when(Pattern::Steady, 0, 3s), 3s);
  EXPECT_EQ(when(Pattern::Step, 0, 0s), 4s);
  EXPECT_EQ(when(Pattern::Step, 0.25, 500ms), 2s);
  EXPECT_EQ(when(Pattern::Step, 0.25, 3s), 6s);
  EXPECT_EQ(when(Pattern::Square, 0, 1s), 3s);
  EXPECT_EQ(when(Pattern::Square, 0, 2s), 6s);
  EXPECT_EQ(when(Pattern::Square, 0.5, 3500ms), 5s);
  EXPECT_EQ(when(Pattern::Ramp, 0, 500ms), 2s);
  EXPECT_EQ(when(Pattern::Ramp, 0, 3s), 5s);
  EXPECT_EQ(when(Pattern::Ramp, 0.5, 1250ms), 2s);
}

TEST(Churn, FollowsItsProfiles) {
  Steady load("churn", {{"allocation-rate", 10.0},
                        {"live-size", 8_MiB},
                        {"mid-share", 0.0},
                        {"live-profile", std::string("0 1 0.25")}});
  for (const double live : {4, 8, 5, 2, 2}) {
    EXPECT_NEAR(load.serve(500ms) / 5_MiB, 1, 0.01);
    EXPECT_NEAR(load.trial.bench().live_bytes() / 1_MiB, live, 0.1);
  }
  Trial varying("churn", {{"rate-profile", std::string("0.5 2 4")}}, kCalm);
  EXPECT_EQ(varying.workload().reschedule(250ms), 500ms);
  EXPECT_EQ(varying.workload().reschedule(1500ms), 1500ms);
  EXPECT_EQ(varying.workload().reschedule(10500ms), 4s);
  for (const std::string bad : {"", "1,2", "0", "nan", "1 x"})
    EXPECT_THROW(Trial("churn", {{"rate-profile", bad}}, kCalm), BadParameters) << bad;
}

TEST(Churn, SavesKeptObjectsUpForAClump) {
  Steady load("churn", {{"allocation-rate", 10.0},
                        {"mid-share", 0.3},
                        {"long-share", 0.2},
                        {"clump-period", Duration(1s)}});
  EXPECT_NEAR(load.serve(900ms) / 9_MiB, 0.5, 0.01);
  EXPECT_NEAR(load.serve(200ms) / 1_MiB, 1 + 5, 0.1);
}

TEST(Churn, SavesAShareOfThemUpForADenseClump) {
  Steady load("churn", {{"allocation-rate", 10.0},
                        {"mid-share", 0.3},
                        {"long-share", 0.2},
                        {"dense-share", 0.4},
                        {"dense-period", Duration(1s)}});
  EXPECT_NEAR(load.serve(900ms) / 9_MiB, 0.8, 0.01);
  EXPECT_NEAR(load.serve(200ms) / 1_MiB, 1.6 + 2, 0.1);
}

TEST(Warehouse, FollowsItsMix) {
  constexpr std::uint64_t kOps = 5000;
  Steady load("warehouse", {{"delivery-weight", 0.0}, {"payment-weight", 33.3}});
  load.serve(kOps);
  const auto& done = load.trial.done();
  EXPECT_NEAR(static_cast<double>(done.at("new-order")) / kOps, 0.3, 0.02);
  EXPECT_NEAR(static_cast<double>(done.at("stock-level")) / kOps, 0.033, 0.01);
  EXPECT_FALSE(done.contains("delivery"));
}

TEST(Extremem, DoesEveryOperation) {
  Steady load("extremem", {{"live", 3.0},
                           {"customer-threads", whole(100)},
                           {"keyword-search-count", whole(1)},
                           {"product-description-length", whole(0)},
                           {"product-name-length", whole(2)},
                           {"phased-updates", true}});
  load.serve(5s);
  for (const std::string& operation : workload_named("extremem").operations) {
    EXPECT_TRUE(load.trial.done().contains(operation)) << operation;
  }
}

TEST(Extremem, AnotherRateScalesTheThinkTime) {
  const auto first_decision = [](double rate) {
    Steady load("extremem",
                {{"live", 3.0},
                 {"customer-threads", whole(10)},
                 {"customer-period", Duration(1s)},
                 {"customer-think-time", Duration(400ms)},
                 {"server-period", Duration(1h)}},
                {.harsh = false, .rate = rate});
    load.serve(1);
    return load.client->next_follow_up();
  };
  EXPECT_EQ(first_decision(10), 400ms);
  EXPECT_EQ(first_decision(40), 100ms);
}

TEST(Extremem, BuildsATextByCopyingIt) {
  const auto set_up_with = [](std::uint64_t words) {
    Trial trial("extremem",
                {{"dictionary-size", whole(1000)},
                 {"num-customers", whole(10)},
                 {"num-products", whole(500)},
                 {"product-description-length", whole(words)}},
                kCalm);
    return (trial.bench().mutator().allocated() - trial.bench().live_bytes()).as_double() / 500;
  };
  EXPECT_NEAR((set_up_with(40) - set_up_with(0)) / (9.4 * 40 * 40 + 75 * 40), 1, 0.05);
}

// The expected values were measured on the original, with compact headers.
constexpr Conditions kAsMeasured{.heap = 256_MiB,
                                 .mode = Mode::Single,
                                 .harsh = false,
                                 .layout = ObjectLayout::of(Headers::Compact)};

void expect_within_a_tenth(const std::string& name, double ours, double original) {
  ::testing::Test::RecordProperty(name, std::to_string(ours));
  EXPECT_NEAR(ours / original, 1, 0.1) << name;
}

TEST(Extremem, HasTheOriginalsObjects) {
  Steady load("extremem",
              {{"dictionary-size", whole(20'000)},
               {"num-customers", whole(20'000)},
               {"num-products", whole(16'000)},
               {"product-name-length", whole(10)},
               {"product-description-length", whole(60)},
               {"customer-threads", whole(200)},
               {"customer-period", Duration(1s)},
               {"customer-think-time", Duration(300ms)},
               {"keyword-search-count", whole(2)},
               {"product-review-length", whole(16)},
               {"selection-criteria-count", whole(3)},
               {"fast-and-furious", true},
               {"server-period", Duration(50ms)},
               {"browsing-expiration", Duration(5s)},
               {"customer-replacement-period", Duration(250ms)},
               {"customer-replacement-count", whole(50)},
               {"product-replacement-period", Duration(250ms)},
               {"product-replacement-count", whole(5)}},
              kAsMeasured);
  load.serve(100);
  expect_within_a_tenth("mebibytes-per-visit", load.serve(1000) / 1000_MiB, 0.67);
  Bench& bench = load.trial.bench();
  expect_within_a_tenth("live-mebibytes", bench.live_bytes() / 1_MiB, 79);
  expect_within_a_tenth("live-objects", static_cast<double>(bench.live_objects()), 2.8e6);
  expect_within_a_tenth("candidates", load.trial.workload().figures().at(0).value, 112);
}

TEST(Extremem, AllocatesAsTheOriginalDoesWithLongReviews) {
  Steady load("extremem",
              {{"dictionary-size", whole(24'000)},
               {"num-customers", whole(10'000)},
               {"num-products", whole(36'000)},
               {"customer-threads", whole(150)},
               {"customer-period", Duration(1500ms)},
               {"customer-think-time", Duration(900ms)},
               {"keyword-search-count", whole(3)},
               {"product-review-length", whole(40)},
               {"selection-criteria-count", whole(4)},
               {"browsing-expiration", Duration(10min)},
               {"server-threads", whole(10)},
               {"server-period", Duration(500ms)},
               {"customer-replacement-period", Duration(60s)},
               {"product-replacement-period", Duration(90s)}},
              kAsMeasured);
  load.serve(100);
  expect_within_a_tenth("mebibytes-per-visit", load.serve(200) / 200_MiB, 2.88);
  expect_within_a_tenth("live-mebibytes", load.trial.bench().live_bytes() / 1_MiB, 81);
  expect_within_a_tenth("candidates", load.trial.workload().figures().at(0).value, 130);
}

}  // namespace
}  // namespace evaclab::testing
