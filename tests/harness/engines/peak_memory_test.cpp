#include "tests/harness/engines/runs.hpp"

namespace evaclab::testing {
namespace {

TEST(PeakRss, HoldsTheHeapAndNotTheLaunchersMemory) {
  constexpr double kMiB = 1 << 20;
  const Finished run = shell(
      "python3 -c 'import os, sys; ballast = b\"x\" * (256 << 20); "
      "os.execvp(sys.argv[1], sys.argv[1:])' "
      "evaclab run --workload cache --heap 32m --param live=10 --ops 10 --warmup 0s --json -");
  EXPECT_GT(metric(run.json(), "memory.peak-rss"), 32 * kMiB);
  EXPECT_LT(metric(run.json(), "memory.peak-rss"), 128 * kMiB);
}

}  // namespace
}  // namespace evaclab::testing
