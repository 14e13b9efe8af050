#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#include <tbb/task_scheduler_observer.h>

#include <future>
#include <map>
#include <vector>

#include "heap/platform/real/cpu_clock.hpp"
#include "heap/platform/real/platform.hpp"

namespace evaclab::platform {

#ifdef __SANITIZE_THREAD__

// ThreadSanitizer cannot see the synchronisation inside the packaged TBB, so it gets plain threads.
class Executor::Pool {
 public:
  explicit Pool(unsigned workers) : workers_(workers) {}

  void run(const std::function<void(unsigned)>& task) {
    std::vector<std::future<Duration>> helpers;
    for (unsigned worker = 1; worker < workers_; ++worker) {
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
  unsigned workers_;
  std::atomic<Duration> cpu_time_{};
};

#else

namespace {

/// Reads the clocks of the threads that have served an arena, so that their spinning counts too.
class WorkerClocks : public tbb::task_scheduler_observer {
 public:
  explicit WorkerClocks(tbb::task_arena& arena) : tbb::task_scheduler_observer(arena) {
    observe(true);
  }
  ~WorkerClocks() override { observe(false); }

  void on_scheduler_entry(bool is_worker) override {
    if (!is_worker) return;
    const Lock lock(mutex_);
    first_readings_.try_emplace(cpu_clock_of(pthread_self()), thread_cpu_time());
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

}  // namespace

class Executor::Pool {
 public:
  explicit Pool(unsigned workers)
      : workers_(workers),
        parallelism_(tbb::global_control::max_allowed_parallelism, std::max(workers, core_count())),
        arena_(static_cast<int>(workers), 1),
        clocks_(arena_) {}

  void run(const std::function<void(unsigned)>& task) {
    arena_.execute([&] {
      tbb::task_group group;
      for (unsigned worker = 1; worker < workers_; ++worker) {
        group.run([&task, worker] { task(worker); });
      }
      group.run_and_wait([&task] { task(0); });
    });
  }

  Duration cpu_time() const { return clocks_.total(); }

 private:
  unsigned workers_;
  tbb::global_control parallelism_;
  tbb::task_arena arena_;
  WorkerClocks clocks_;
};

#endif

Executor::Executor(unsigned workers) : pool_(std::make_unique<Pool>(workers)) {}
Executor::~Executor() = default;

void Executor::run(const std::function<void(unsigned)>& task) { pool_->run(task); }

Duration Executor::cpu_time() const { return pool_->cpu_time(); }

}  // namespace evaclab::platform
