#include <gtest/gtest.h>

#include <algorithm>

#include "heap/base/random.hpp"
#include "heap/space/streamed_free_set.hpp"

namespace evaclab::test {
namespace {

constexpr RegionSize kRegion(8_KiB);

/// The first of the lowest `length` adjacent free regions, or null.
const Region* first_fit(const RegionTable& table, std::size_t length) {
  const auto found = std::ranges::search_n(table.all(), static_cast<std::ptrdiff_t>(length),
                                           RegionKind::Free, {}, &Region::kind);
  return found.empty() ? nullptr : &found.front();
}

/// Counts on both sides of those that fill the index of runs.
class FreeRuns : public testing::TestWithParam<unsigned> {};

TEST_P(FreeRuns, AgreeWithASearchOfTheRegions) {
  RegionTable table({.size = kRegion * RegionCount(GetParam()), .region_size = kRegion});
  const Ledger ledger;
  StreamedFreeSet free(table, ledger);
  const auto carve = [&](std::size_t regions) {
    const Words size = kRegion.words() * regions;
    return free.carve_for_mutator(size, size, Urgency::Normal);
  };
  Random random(GetParam());
  for (unsigned round = 0; round < 200; ++round) {
    for (Region& region : table.all()) {
      if (random.chance(round % 10 * 0.02)) free.occupy(region, Generation::Young, Words(1));
    }
    const std::size_t largest = free.largest_free_run().count();
    ASSERT_NE(first_fit(table, largest), nullptr);
    ASSERT_EQ(first_fit(table, largest + 1), nullptr);
    ASSERT_TRUE(carve(largest + 1).empty());

    ASSERT_GT(largest, 1U);
    const std::size_t wanted = 2 + round % (largest - 1);
    const HeapWord* const expected = first_fit(table, wanted)->bottom;
    ASSERT_EQ(carve(wanted).data(), expected);
    for (Region& region : table.all()) {
      if (region.holds_objects()) free.release(region);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Heaps, FreeRuns, testing::Values(62, 63, 64, 127, 200));

}  // namespace
}  // namespace evaclab::test
