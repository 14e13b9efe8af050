#include "harness/statistics/edge_search.hpp"

#include <gmock/gmock.h>

namespace evaclab {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;
using testing::Optional;

constexpr SearchRange kRates{.start = 1000, .least = 1, .most = 1e6};

std::optional<double> find_edge(SearchRange range, auto holds) {
  EdgeSearch search(range, 3);
  while (const auto trial = search.next()) {
    search.record(trial->value, holds(trial->value, trial->repeat));
  }
  return search.found();
}

TEST(EdgeSearch, FindsTheHighestRateFromEitherSideInFewTrials) {
  for (const double edge : {37.0, 1000.0, 54321.0}) {
    int trials = 0;
    const auto found =
        find_edge(kRates, [&](double rate, unsigned) { return ++trials, rate <= edge; });
    EXPECT_THAT(found, Optional(AllOf(Le(edge), Ge(edge / 1.05))));
    EXPECT_LE(trials, 14);
  }
}

TEST(EdgeSearch, FindsTheSmallestHeapOnItsGrain) {
  const SearchRange heaps{256, 8, 4096, 8, /*higher_is_harder=*/false};
  const auto found = find_edge(heaps, [](double heap, unsigned) { return heap >= 41; });
  EXPECT_EQ(found, 48);
}

TEST(EdgeSearch, RepeatsOverturnAFlukeOnEitherSide) {
  for (const double fluke : {2000.0, 4000.0}) {
    const auto found = find_edge(kRates, [&](double rate, unsigned repeat) {
      return (rate <= 3000) != (rate == fluke && repeat == 0);
    });
    EXPECT_THAT(found, Optional(AllOf(Le(3000), Ge(3000 / 1.05))));
  }
}

TEST(EdgeSearch, StopsAtTheEndsOfItsRange) {
  EXPECT_EQ(find_edge(kRates, [](double, unsigned) { return true; }), 1e6);
  EXPECT_EQ(find_edge(kRates, [](double, unsigned) { return false; }), std::nullopt);
}

}  // namespace
}  // namespace evaclab
