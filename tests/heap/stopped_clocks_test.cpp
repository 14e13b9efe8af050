#include <thread>

#include "heap/api/parked.hpp"
#include "tests/heap/lists.hpp"

namespace evaclab::test {
namespace {

using std::chrono::milliseconds;
using Wall = std::chrono::steady_clock;

TEST(StoppedClocks, StandStillAndHoldBackSleepers) {
  platform::Atomic<bool> woke{false};
  std::optional<platform::Thread> sleeper;
  Instant stopped_at;
  {
    const platform::ClocksStopped stopped;
    stopped_at = platform::now();
    const Duration cpu = platform::thread_cpu_time();
    sleeper.emplace("sleeper", [&] {
      platform::sleep_until(stopped_at + milliseconds(1));
      woke.store(true);
    });
    std::this_thread::sleep_for(milliseconds(20));
    EXPECT_EQ(platform::now(), stopped_at);
    EXPECT_EQ(platform::thread_cpu_time(), cpu);
    EXPECT_FALSE(woke.load());
  }
  sleeper->join();
  EXPECT_GE(platform::now(), stopped_at + milliseconds(1));
}

TEST(StoppedClocks, NeverGoBack) {
  const std::jthread stopper([](const std::stop_token& done) {
    while (!done.stop_requested()) const platform::ClocksStopped stopped;
  });
  Instant previous = platform::now();
  for (const auto end = Wall::now() + milliseconds(100); Wall::now() < end;) {
    const Instant next = platform::now();
    ASSERT_GE(next, std::exchange(previous, next));
  }
}

TEST(StoppedClocks, KeepMeasuringTheLiveSizeOutOfGcCpu) {
  constexpr std::uint64_t kLength = 500'000;
  const HeapSettings settings{.size = 64_MiB, .mode = Mode::None};
  EventSink sink;
  Heap heap(settings, make_policies({}, settings), sink);
  Mutator mutator(heap, "main");
  const Rooted<Node> list(mutator, make_list(mutator, kLength));
  const Parked parked(mutator);

  const Duration before = heap.gc_cpu_time();
  const Wall::time_point start = Wall::now();
  EXPECT_EQ(heap.measure_live(), list_size(kLength));
  EXPECT_LT(heap.gc_cpu_time() - before, (Wall::now() - start) / 4);
}

}  // namespace
}  // namespace evaclab::test
