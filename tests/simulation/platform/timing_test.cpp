#include <gtest/gtest.h>

#include <algorithm>

#include "tests/simulation/platform/machines.hpp"

namespace evaclab::platform {
namespace {

using namespace std::chrono_literals;

TEST(SimulatedTiming, WorkTakesWhatTheCostTableSays) {
  EXPECT_NEAR(time_of(priced(Cost::Load, 2.5), [] { charge(Cost::Load, 1'000'000); }), 0.0025,
              1e-6);
  EXPECT_EQ(meter.work[Cost::Load], 1'000'000U);
}

TEST(SimulatedTiming, AScaleMultipliesTheCostOfObjectsButNotThatOfRegions) {
  for (const auto& [kind, times] : {std::pair(Cost::ObjectMarked, 8U), {Cost::RegionVisited, 1U}}) {
    MachineSettings machine = priced(kind, 1000);
    machine.scale = 8;
    EXPECT_NEAR(time_of(machine, [kind = kind] { charge(kind, 1000); }), 0.001 * times, 1e-6);
    EXPECT_EQ(meter.work[kind], 1000 * times);
  }
}

TEST(SimulatedTiming, AWaitInTheCostTableTakesTimeButNoCpu) {
  const double taken = time_of(priced(Cost::CycleWait, 5e6), [] {
    charge_wait(Cost::CycleWait);
    EXPECT_LT(thread_cpu_time(), 10us);
  });
  EXPECT_NEAR(taken, 0.005, 1e-6);
}

TEST(SimulatedTiming, CoresWorkSideBySide) {
  const auto job = [] { on_threads(256, [](unsigned) { work_for(2ms); }); };
  EXPECT_NEAR(time_of({.cores = 256}, job), 0.002, 0.001);
  EXPECT_NEAR(time_of({.cores = 4}, job), 0.128, 0.002);
}

TEST(SimulatedTiming, ThreadsBeyondTheCoresGetSlicesInTurn) {
  Duration longest_gap{};
  run_machine({.cores = 1}, [&] {
    on_threads(3, [&](unsigned) {
      for (int i = 0; i < 200; ++i) {
        const Instant before = now();
        work_for(100us);
        longest_gap = std::max(longest_gap, now() - before);
      }
      EXPECT_NEAR(to_seconds(thread_cpu_time()), 0.020, 0.0001);
    });
  });
  EXPECT_GT(longest_gap, 4ms);
  EXPECT_LT(longest_gap, 8ms);
}

TEST(SimulatedTiming, SleepingTakesTimeButNoCpu) {
  const double taken = time_of({}, [] {
    sleep_until(now() + 1h);
    EXPECT_LT(thread_cpu_time(), 10us);
  });
  EXPECT_GT(taken, 3600.00002);
  EXPECT_LT(taken, 3600.0001);
}

TEST(SimulatedTiming, ALockIsGrantedInOrderOfTimeAndSerialisesItsHolders) {
  std::vector<unsigned> order;
  const double taken = time_of({.cores = 8}, [&] {
    Mutex mutex;
    const Instant start = now() + 1ms;
    on_threads(4, [&](unsigned thread) {
      spend(start - now() + 100ns * (4 - thread));
      const Lock lock(mutex);
      order.push_back(thread);
      spend(1ms);
    });
  });
  EXPECT_EQ(order, (std::vector<unsigned>{3, 2, 1, 0}));
  EXPECT_GT(taken, 0.005);
}

TEST(SimulatedTiming, ALoopThatOnlyPollsLetsOthersRun) {
  const double taken = time_of({.cores = 1}, [] {
    Atomic<bool> flag;
    const Thread setter("setter", [&] { flag = true; });
    while (!flag) {
    }
  });
  EXPECT_NEAR(taken, 0.003, 0.001);
}

TEST(SimulatedTiming, AWaitEndsAtItsDeadlineOrWhenNotified) {
  run_machine({}, [] {
    Mutex mutex;
    Condition condition;
    Lock lock(mutex);
    const Instant start = now();
    condition.wait_until(lock, start + 5ms);
    EXPECT_NEAR(to_seconds(now() - start), 0.005, 0.0001);
    const Thread notifier("notifier", [&] { condition.notify_one(); });
    condition.wait_until(lock, start + 1s);
    EXPECT_LT(now() - start, 6ms);
  });
}

TEST(SimulatedTiming, UntimedWorkLeavesNoTrace) {
  MachineSettings machine = priced(Cost::ObjectMarked, 5);
  machine.explore = true;
  const auto digest = [&](bool inspect) {
    return run_machine(machine, [&] {
      Atomic<int> counter;
      Executor executor({3});
      on_threads(3, [&](unsigned) {
        for (int i = 0; i < 1000; ++i) {
          ++counter;
          if (!inspect) continue;
          const Untimed untimed;
          const int before = counter;
          executor.run(3, [](unsigned) { charge(Cost::ObjectMarked, 1'000'000); });
          EXPECT_EQ(counter, before);
        }
      });
    });
  };
  EXPECT_EQ(digest(false), digest(true));
  EXPECT_EQ(meter.work[Cost::ObjectMarked], 0U);
}

TEST(SimulatedExecutor, SharesWorkAndCountsItsHelpersTime) {
  const double taken = time_of({.cores = 4}, [] {
    Executor executor({4});
    std::vector<int> calls(4);
    for (int round = 0; round < 2; ++round) {
      executor.run(4, [&](unsigned worker) {
        ++calls[worker];
        work_for(5ms);
      });
    }
    EXPECT_EQ(calls, std::vector<int>(4, 2));
    EXPECT_NEAR(to_seconds(executor.cpu_time()), 0.030, 0.001);
  });
  EXPECT_NEAR(taken, 0.010, 0.001);
}

}  // namespace
}  // namespace evaclab::platform
