#include "harness/statistics/histogram.hpp"

#include <gtest/gtest.h>

#include "heap/base/random.hpp"

namespace evaclab {
namespace {

TEST(Histogram, PercentilesAreWithinAThousandthOfTheSortedValues) {
  Random random(1);
  std::vector<Duration> values(1000);
  std::array<Histogram, 2> halves;
  for (Duration& value : values) {
    value = Duration(random.next() >> random.between(20, 63));
    halves[random.below(2)].record(value);
  }
  halves[0].add(halves[1]);
  std::ranges::sort(values);
  for (std::size_t rank = 1; rank <= values.size(); ++rank) {
    const Duration found = halves[0].percentile(static_cast<double>(rank) / 10);
    ASSERT_GE(found, values[rank - 1]) << rank;
    ASSERT_LE(found, values[rank - 1] + values[rank - 1] / 1000) << rank;
  }
  EXPECT_EQ(halves[0].percentile(100), values.back());
}

}  // namespace
}  // namespace evaclab
