#include "mutators/read_write_lock.hpp"

#include <gtest/gtest.h>

#include <latch>

#include "tests/mutators/in_process/bench.hpp"

namespace evaclab::testing {
namespace {

using Access = ReadWriteLock::Access;

TEST(ReadWriteLock, WritersAreAloneWhileHoldersAllocate) {
  constexpr std::uint64_t kRounds = 500;
  Bench bench({.heap = 2_MiB});
  ReadWriteLock lock;
  std::uint64_t begun = 0;
  std::uint64_t ended = 0;
  bench.on_threads(4, [&](Mutator& mutator, unsigned thread) {
    const bool writes = thread % 2 == 0;
    for (std::uint64_t round = 0; round < kRounds; ++round) {
      const ReadWriteLock::Guard guard(mutator, lock, writes ? Access::Write : Access::Read);
      if (writes) ++begun;
      mutator.make_array<char>(2000);
      if (writes) ++ended;
      ASSERT_EQ(begun, ended);
    }
  });
  EXPECT_EQ(ended, 2 * kRounds);
}

TEST(ReadWriteLock, ReadersShareIt) {
  Bench bench({.heap = 2_MiB});
  ReadWriteLock lock;
  std::latch all_inside(3);
  bench.on_threads(3, [&](Mutator& mutator, unsigned /*thread*/) {
    const ReadWriteLock::Guard guard(mutator, lock, Access::Read);
    const Parked parked(mutator);
    all_inside.arrive_and_wait();
  });
  EXPECT_TRUE(all_inside.try_wait());
}

}  // namespace
}  // namespace evaclab::testing
