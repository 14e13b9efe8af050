#include <gtest/gtest.h>

#include "heap/base/random.hpp"
#include "tests/simulation/platform/machines.hpp"

namespace evaclab::platform {
namespace {

/// The model never reads what it is told of.
const void* place(Bytes offset) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<const void*>((32_GiB + 1_MiB + offset).count());
}

/// Of touches at random places, once the cache is warm.
double share_of(Cost kind, Bytes footprint, unsigned scale = 1) {
  constexpr int kTouches = 200'000;
  double share = 0;
  run_machine({.scale = scale}, [&] {
    Random random(1);
    for (int round = 0; round < 2; ++round) {
      const std::uint64_t before = meter.work[kind];
      for (int i = 0; i < kTouches; ++i)
        touch(Cost::MarkNear, place(Bytes(random.below(footprint.count() / scale))));
      share = static_cast<double>(meter.work[kind] - before) / kTouches;
    }
  });
  return share;
}

TEST(SimulatedCache, MissesGrowDearerWithTheFootprint) {
  EXPECT_LT(share_of(Cost::MarkFar, 512_KiB) + share_of(Cost::MarkNear, 512_KiB), 0.05);
  EXPECT_GT(share_of(Cost::MarkFar, 16_MiB), 0.8);
  EXPECT_GT(share_of(Cost::MarkWalk, 4_GiB), 0.9);
}

TEST(SimulatedCache, MissesFollowTheFullSize) {
  EXPECT_NEAR(share_of(Cost::MarkWalk, 256_MiB, 32), share_of(Cost::MarkWalk, 256_MiB), 0.05);
}

TEST(SimulatedCache, AStreamMissesTwiceAPageAndEvicts) {
  run_machine({}, [] {
    for (Bytes at; at < 4_KiB * 100; at += Bytes(32)) touch_in_order(Cost::SweepMiss, place(at));
    EXPECT_EQ(meter.work[Cost::SweepMiss], 200U);
    touch_in_order(Cost::SweepMiss, place(Bytes()));
    EXPECT_EQ(meter.work[Cost::SweepMiss], 200U);
    touch_new(place(8_MiB), 4_MiB);
    touch_in_order(Cost::SweepMiss, place(8_KiB));
    EXPECT_EQ(meter.work[Cost::SweepMiss], 201U);
  });
}

TEST(SimulatedCache, MissesOverlapAfterAnIndexButNotAlongAChain) {
  const auto overlapped = [](bool indexes) {
    run_machine({}, [&] {
      for (unsigned i = 0; i < 1000; ++i) {
        if (indexes) note_indexing();
        charge(Cost::Load);
        touch_loaded(place(1_MiB * i));
      }
    });
    return meter.work[Cost::OverlappedMiss];
  };
  EXPECT_EQ(overlapped(false), 0U);
  EXPECT_GT(overlapped(true), 900U);
}

TEST(SimulatedCards, AreDirtyUntilAScanCleansThem) {
  run_machine({}, [] { EXPECT_FALSE(has_cards()); });
  run_machine(priced(Cost::RootCard, 1), [] {
    const auto scan = [](bool clean) {
      std::vector<const void*> found;
      for_each_dirty_card(place(4_KiB), 64_KiB, clean,
                          [&](const void* card) { found.push_back(card); });
      return found;
    };
    for (const Bytes outside : {Bytes(), 68_KiB}) dirty_cards(place(outside), 4_KiB);
    dirty_cards(place(40_KiB + Bytes(508)), Bytes(8));
    const std::vector dirty = {place(40_KiB), place(40_KiB + kCardSize)};
    EXPECT_EQ(scan(false), dirty);
    EXPECT_EQ(scan(true), dirty);
    EXPECT_TRUE(scan(false).empty());
  });
}

}  // namespace
}  // namespace evaclab::platform
