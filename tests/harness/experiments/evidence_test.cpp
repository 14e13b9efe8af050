// What a verdict rests on: enough events, and figures that agree.

#include <cmath>
#include <regex>

#include "tests/harness/experiments/support.hpp"

namespace evaclab::testing {
namespace {

/// No copy fails here, and a high waste factor leaves less room for the young generation.
const std::string kSafeCopies =
    "compare --simulate --workload cache --heap 32m --param live=45 --rate 50000 --warmup 100ms "
    "--duration 400ms --vary evac-waste=1.2,4.0 --runs 6 ";

Json comparison_of(const Json& document, const std::string& metric) {
  for (const Json& comparison : document["comparisons"]) {
    if (comparison["metric"] == metric) return comparison;
  }
  throw std::runtime_error("no comparison of " + metric);
}

/// Six pairs of runs in a folder, of which a test can then choose the measurements.
class Evidence : public ::testing::Test {
 protected:
  void make_runs(const std::string& options) const {
    ASSERT_EQ(evaclab("compare --vary evac-waste=2,3 --runs 6 --out " + folder_.path() + options +
                      kQuickRuns)
                  .status,
              0);
  }

  /// A negative value stands for none.
  void measure(int arm, const std::string& metric, const std::vector<double>& by_seed) const {
    for (std::size_t i = 0; i < by_seed.size(); ++i) {
      const std::string name =
          "arm-" + std::to_string(arm) + "-seed-" + std::to_string(i + 1) + ".json";
      Json result = Json::parse(folder_.read(name));
      result["metrics"][metric] = by_seed[i];
      if (by_seed[i] < 0) result["metrics"].erase(metric);
      folder_.write(name, result.dump());
    }
  }

  Json report() const { return document_of("report " + folder_.path()); }

  TempFolder folder_;
};

TEST_F(Evidence, WithoutFailedCopiesTheCostDecidesInCompareResumeAndReport) {
  const std::string command = kSafeCopies + "--fail-on-worse --out " + folder_ / "out";
  const Json document = document_of(command, 1);
  EXPECT_EQ(document["metric"], "gc.cpu");
  EXPECT_THAT(document["verdict"],
              AllOf(StartsWith("evac-waste=4.0 is worse than evac-waste=1.2: GC CPU"),
                    HasSubstr("No copy was at risk"), HasSubstr("evaclab compare evac-waste")));
  EXPECT_THAT(document["notes"][0], HasSubstr("failures.evacuation (0 of 6 seeds)"));
  EXPECT_EQ(document_of(command, 1), document);
  EXPECT_EQ(document_of("report --fail-on-worse " + folder_ / "out", 1), document);
  const std::string saved = folder_.write("saved.json", document.dump());
  EXPECT_EQ(document_of("report --fail-on-worse " + saved, 1)["verdict"], document["verdict"]);
  EXPECT_EQ(document_of("report " + saved + " " + folder_ / "out")["verdict"], document["verdict"]);

  const Json afterwards = document_of("report --metric failures.evacuation " + saved);
  EXPECT_EQ(afterwards["metric"], "failures.evacuation");
  EXPECT_THAT(afterwards["notes"][0], HasSubstr("exploratory"));
}

TEST_F(Evidence, TheFirstMetricWithEventsInEnoughPairsDecidesWhicheverArmHadThem) {
  make_runs("");
  measure(1, "failures.evacuation", {1, 1, 1, 1, 1, 0});
  EXPECT_EQ(report()["metric"], "gc.cpu");
  measure(1, "cycles.degenerated", {1, 1, 1, 0, 0, 0});
  measure(2, "cycles.degenerated", {0, 0, 0, 2, 2, 2});
  EXPECT_EQ(report()["metric"], "cycles.degenerated");
  measure(2, "failures.evacuation", {0, 0, 0, 0, 0, 1});
  EXPECT_EQ(report()["metric"], "failures.evacuation");
}

TEST_F(Evidence, AChosenMetricWithTooFewEventsIsInconclusiveAndNothingIsEquivalentToNothing) {
  make_runs(" --metric failures.evacuation");
  const Json document = report();
  EXPECT_THAT(document["verdict"],
              StartsWith("evac-waste=3 is inconclusive against evac-waste=2: none of the 6 pairs "
                         "of runs had any evacuation failures"));
  for (const char* metric : {"failures.evacuation", "cycles.full", "stall.total"}) {
    EXPECT_EQ(comparison_of(document, metric)["verdict"], "inconclusive") << metric;
  }
  for (const int arm : {1, 2}) measure(arm, "failures.evacuation", {4, 4, 0, 0, 0, 0});
  EXPECT_THAT(report()["verdict"], AllOf(HasSubstr("inconclusive"), HasSubstr("only 2 of the 6")));
  for (const int arm : {1, 2}) measure(arm, "failures.evacuation", {4, 4, 4, 4, 4, 4});
  EXPECT_THAT(report()["verdict"], HasSubstr("is equivalent"));
}

TEST_F(Evidence, ACollectorThatNeverRanIsNoEvidence) {
  const Json document =
      document_of("compare --vary evac-waste=2,3 --runs 6" + kQuickRuns + "--ops 9");
  EXPECT_THAT(document["verdict"],
              AllOf(HasSubstr("is inconclusive"), HasSubstr("No arm ever collected")));
}

TEST_F(Evidence, ARunWithoutAPauseCountsAgainstOneThatHadSome) {
  const Json document =
      document_of("compare --vary mode=none,single --runs 6 --metric pause.max" + kQuickRuns);
  EXPECT_THAT(document["verdict"], StartsWith("mode=single is worse"));
}

TEST_F(Evidence, ThePercentileIsOneThatEveryArmCanMeasure) {
  const Json document = document_of("compare --vary rate=4000,400 --runs 2 --simulate" + kScripted +
                                    "--duration 500ms");
  EXPECT_EQ(document["metric"], "latency.p50");
  EXPECT_EQ(document["comparisons"][0]["pairs"], 2);
}

TEST_F(Evidence, TheChangeLiesBetweenTheTwoFiguresBesideIt) {
  constexpr double kMiB = 1 << 20;
  make_runs(" --metric bytes.promoted");
  // The median doubles while the mean falls, and the last seed has no pair.
  measure(1, "bytes.promoted", {32 * kMiB, 32 * kMiB, 32 * kMiB, 32 * kMiB, 32 * kMiB, 900 * kMiB});
  measure(2, "bytes.promoted", {64 * kMiB, 64 * kMiB, 64 * kMiB, 2 * kMiB, 2 * kMiB, -1});
  const Finished finished = evaclab("report " + folder_.path());
  const std::string text = std::regex_replace(finished.out, std::regex("\\s+"), " ");
  EXPECT_THAT(text, AllOf(HasSubstr("bytes promoted 16 MiB against 32 MiB (-50%"),
                          HasSubstr("bytes.promoted * 32 MiB 16 MiB -50%")));

  for (const Json document = report(); const Json& comparison : document["comparisons"]) {
    const double baseline = comparison.at("means").at("baseline");
    const double arm = comparison.at("means").at("arm");
    EXPECT_NEAR(comparison["estimate"],
                comparison["scale"] == "ratio" ? arm / baseline : arm - baseline,
                1e-9 * std::max(1.0, baseline))
        << comparison;
  }
}

}  // namespace
}  // namespace evaclab::testing
