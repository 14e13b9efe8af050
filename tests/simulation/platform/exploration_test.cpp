#include <gmock/gmock.h>

#include <array>
#include <set>
#include <stdexcept>

#include "tests/simulation/platform/machines.hpp"

namespace evaclab::platform {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

MachineSettings exploring(std::uint64_t seed) {
  return {.cores = 3, .seed = seed, .explore = true};
}

/// How far four threads get in counting to 4000 together.
int count_with(const MachineSettings& settings,
               const std::function<void(Atomic<int>&, Mutex&)>& increment) {
  Atomic<int> counter;
  Mutex mutex;
  run_machine(settings, [&] {
    on_threads(4, [&](unsigned) {
      for (int i = 0; i < 1000; ++i) increment(counter, mutex);
    });
  });
  return counter;
}

TEST(Exploration, LosesUpdatesOnlyWhereARealMachineCould) {
  int racy_seeds = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    racy_seeds += count_with(exploring(seed), [](auto& n, Mutex&) { n = n + 1; }) < 4000 ? 1 : 0;
    EXPECT_EQ(count_with(exploring(seed), [](auto& n, Mutex&) { ++n; }), 4000);
    EXPECT_EQ(count_with(exploring(seed),
                         [](auto& n, Mutex&) {
                           for (int seen = n; !n.compare_exchange_weak(seen, seen + 1);) {
                           }
                         }),
              4000);
    EXPECT_EQ(count_with(exploring(seed),
                         [](auto& n, Mutex& mutex) {
                           const Lock lock(mutex);
                           n = n + 1;
                         }),
              4000);
  }
  EXPECT_GE(racy_seeds, 15);
}

TEST(Exploration, OpensWideWindowsBetweenAdjacentAccesses) {
  int widest = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    count_with(exploring(seed), [&](Atomic<int>& n, Mutex&) {
      const int before = n++;
      widest = std::max(widest, n - before);
    });
  }
  EXPECT_GT(widest, 500);
}

TEST(Exploration, TheSeedAloneDecidesTheSchedule) {
  for (const bool explore : {false, true}) {
    const auto digest = [&](std::uint64_t seed) {
      return run_machine({.seed = seed, .explore = explore},
                         [] { on_threads(5, [](unsigned) { work_for(100us); }); });
    };
    EXPECT_EQ(digest(7), digest(7));
    EXPECT_NE(digest(7), digest(8));
  }
}

TEST(Exploration, FindsAWakeUpThatIsLostWithoutTheLock) {
  const auto hunt = [] {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      run_machine(exploring(seed), [] {
        Mutex mutex;
        Condition changed;
        Atomic<unsigned> turn;
        on_threads(2, [&](unsigned thread) {
          for (unsigned mine = thread; mine < 200; mine += 2) {
            for (Lock lock(mutex); turn != mine;) changed.wait(lock);
            ++turn;
            changed.notify_all();
          }
        });
      });
    }
  };
  EXPECT_THAT(hunt, ThrowsMessage<Hang>(HasSubstr("thread-0: waits on a condition")));
}

TEST(SimulatedHang, ADeadlockNamesWhoHoldsWhat) {
  const auto embrace = [] {
    std::array<Mutex, 2> mutexes;
    on_threads(2, [&](unsigned thread) {
      const Lock first(mutexes[thread]);
      work_for(1ms);
      const Lock second(mutexes[1 - thread]);
    });
  };
  EXPECT_THAT(
      [&] { run_machine({}, embrace); },
      ThrowsMessage<Hang>(AllOf(HasSubstr("deadlock"), HasSubstr("main: joins thread-"),
                                HasSubstr("thread-0: waits for a mutex held by thread-1"),
                                HasSubstr("thread-1: waits for a mutex held by thread-0"))));
}

TEST(SimulatedHang, ThreadsThatOnlyPollOrCollectMakeNoProgress) {
  const auto livelock = [] {
    const Thread collector("collector", [] {
      for (;;) charge(Cost::ObjectMarked, 1'000'000);
    });
    for (;;) sleep_until(now() + 100ms);
  };
  EXPECT_THAT([&] { run_machine(priced(Cost::ObjectMarked, 5), livelock); },
              ThrowsMessage<Hang>(AllOf(HasSubstr("no progress"), HasSubstr("collector: running"),
                                        HasSubstr("main: sleeps until"))));
}

TEST(SimulatedThreads, EachKeepsItsOwnExceptionsAcrossSwitches) {
  struct SlowToUnwind {
    ~SlowToUnwind() {
      sleep_until(now() + 1ms);
      EXPECT_EQ(std::uncaught_exceptions(), 1);
    }
  };
  run_machine(exploring(3), [] {
    on_threads(8, [](unsigned thread) {
      try {
        try {
          const SlowToUnwind guard;
          throw std::runtime_error(std::to_string(thread));
        } catch (...) {
          sleep_until(now() + 1ms * (thread % 3 + 1));
          throw;
        }
      } catch (const std::runtime_error& error) {
        EXPECT_EQ(error.what(), std::to_string(thread));
      }
    });
  });
}

TEST(SimulatedThreads, ExceptionsLeaveTheExecutorAndTheMachine) {
  const auto job = [] {
    Executor({4}).run(4, [](unsigned worker) {
      work_for(1ms);
      if (worker == 3) throw std::range_error("from a worker");
    });
  };
  EXPECT_THROW(run_machine({.cores = 4}, job), std::range_error);
}

TEST(SimulatedThreads, ThousandsRunAtOnce) {
  std::set<unsigned> finished;
  run_machine({.cores = 256}, [&] {
    on_threads(4096, [&](unsigned thread) {
      sleep_until(now() + 1s);
      finished.insert(thread);
    });
  });
  EXPECT_EQ(finished.size(), 4096U);
}

}  // namespace
}  // namespace evaclab::platform
