#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#include <tbb/task_scheduler_observer.h>

#include <future>
#include <map>
#include <system_error>
#include <vector>

#include "heap/platform/real/cpu_clock.hpp"
#include "heap/platform/real/platform.hpp"
#include "heap/platform/signal_stack.hpp"

namespace evaclab::platform {

#ifdef __SANITIZE_THREAD__

// ThreadSanitizer cannot see the synchronisation inside the packaged TBB, so it gets plain threads.
class Executor::Pool {
 public:
  explicit Pool(const std::set<unsigned>& /*teams*/) {}

  void run(unsigned team, const std::function<void(unsigned)>& task) {
    std::vector<std::future<Duration>> helpers;
    for (unsigned worker = 1; worker < team; ++worker) {
      helpers.push_back(std::async(std::launch::async, [&task, worker] {
        task(worker);
        return thread_cpu_time();
      }));
    }
    task(0);
    for (auto& helper : helpers) cpu_time_ = cpu_time_.load() + helper.get();
  }

  Duration cpu_time() const { return cpu_time_; }

 private:
  std::atomic<Duration> cpu_time_{};
};

#else

namespace {

/// Reads the clocks of the threads that have served in any team, so that their spinning counts too.
class WorkerClocks {
 public:
  void add_this_thread() {
    const Lock lock(mutex_);
    first_readings_.try_emplace(cpu_clock_of(pthread_self()), read_clock(CLOCK_THREAD_CPUTIME_ID));
  }

  Duration total() const {
    const Lock lock(mutex_);
    Duration sum{};
    for (const auto& [clock, first] : first_readings_) sum += read_clock(clock) - first;
    return sum;
  }

 private:
  mutable Mutex mutex_;
  std::map<clockid_t, Duration> first_readings_;
};

class Arrivals : public tbb::task_scheduler_observer {
 public:
  Arrivals(tbb::task_arena& arena, WorkerClocks& clocks)
      : tbb::task_scheduler_observer(arena), clocks_(clocks) {
    observe(true);
  }
  ~Arrivals() override { observe(false); }

  void on_scheduler_entry(bool is_worker) override {
    if (!is_worker) return;
    clocks_.add_this_thread();
    give_thread_a_signal_stack();
  }

 private:
  WorkerClocks& clocks_;
};

/// An arena wakes as many threads as it has room for, so each size needs its own.
struct Team {
  Team(unsigned size, WorkerClocks& clocks)
      : arena(static_cast<int>(size), 1), arrivals(arena, clocks) {}

  tbb::task_arena arena;
  Arrivals arrivals;
};

}  // namespace

class Executor::Pool {
 public:
  explicit Pool(const std::set<unsigned>& teams)
      : parallelism_(tbb::global_control::max_allowed_parallelism,
                     std::max(*teams.rbegin(), core_count())) {
    for (const unsigned size : teams) teams_.try_emplace(size, size, clocks_);
    // TBB starts its threads at their first work, which should not be in a pause.
    try {
      run(*teams.rbegin(), [](unsigned /*worker*/) {});
    } catch (const std::runtime_error&) {
      throw std::system_error(std::make_error_code(std::errc::resource_unavailable_try_again),
                              "starting the GC workers");
    }
  }

  void run(unsigned team, const std::function<void(unsigned)>& task) {
    teams_.at(team).arena.execute([&] {
      tbb::task_group group;
      for (unsigned worker = 1; worker < team; ++worker) {
        group.run([&task, worker] { task(worker); });
      }
      group.run_and_wait([&task] { task(0); });
    });
  }

  Duration cpu_time() const { return clocks_.total(); }

 private:
  tbb::global_control parallelism_;
  WorkerClocks clocks_;
  std::map<unsigned, Team> teams_;
};

#endif

Executor::Executor(const std::set<unsigned>& teams) : pool_(std::make_unique<Pool>(teams)) {}
Executor::~Executor() = default;

void Executor::run(unsigned team, const std::function<void(unsigned)>& task) {
  pool_->run(team, task);
}

Duration Executor::cpu_time() const { return pool_->cpu_time(); }

}  // namespace evaclab::platform
