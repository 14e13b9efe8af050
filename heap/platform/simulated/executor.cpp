#include <exception>
#include <utility>

#include "heap/platform/simulated/platform.hpp"
#include "heap/platform/simulated/scheduler.hpp"

namespace evaclab::platform {

/// Like TBB's arena: a call that no helper has woken up for in time falls to whoever is free.
class Executor::Pool {
 public:
  explicit Pool(unsigned workers) : workers_(workers), next_call_(workers) {
    for (unsigned helper = 1; helper < workers; ++helper) {
      helpers_.emplace_back("gc-worker-" + std::to_string(helper), [this] { help(); });
    }
  }

  ~Pool() {
    const Lock lock(mutex_);
    closing_ = true;
    work_arrived_.notify_all();
  }

  void run(const std::function<void(unsigned)>& task) {
    if (workers_ == 1 || Scheduler::timed() == nullptr) {
      for (unsigned worker = 0; worker < workers_; ++worker) task(worker);
      return;
    }
    Lock lock(mutex_);
    task_ = &task;
    next_call_ = 0;
    unfinished_calls_ = workers_;
    work_arrived_.notify_all();
    make_calls(lock);
    while (unfinished_calls_ > 0) work_finished_.wait(lock);
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
  }

  Duration cpu_time() const {
    Duration sum{};
    for (const Thread& helper : helpers_) sum += helper.cpu_time();
    return sum;
  }

 private:
  void help() {
    Lock lock(mutex_);
    for (make_calls(lock); !closing_; make_calls(lock)) work_arrived_.wait(lock);
  }

  void make_calls(Lock& lock) {
    while (next_call_ < workers_) {
      const unsigned worker = next_call_++;
      lock.unlock();
      try {
        (*task_)(worker);
      } catch (...) {
        if (!thrown_) thrown_ = std::current_exception();
      }
      lock.lock();
      if (--unfinished_calls_ == 0) work_finished_.notify_one();
    }
  }

  unsigned workers_;
  Mutex mutex_;
  Condition work_arrived_;
  Condition work_finished_;
  const std::function<void(unsigned)>* task_ = nullptr;
  unsigned next_call_;
  unsigned unfinished_calls_ = 0;
  std::exception_ptr thrown_;
  bool closing_ = false;
  std::vector<Thread> helpers_;
};

Executor::Executor(const std::set<unsigned>& teams) {
  for (const unsigned size : teams) teams_.emplace(size, std::make_unique<Pool>(size));
}
Executor::~Executor() = default;

void Executor::run(unsigned team, const std::function<void(unsigned)>& task) {
  teams_.at(team)->run(task);
}

Duration Executor::cpu_time() const {
  Duration sum{};
  for (const auto& [size, pool] : teams_) sum += pool->cpu_time();
  return sum;
}

}  // namespace evaclab::platform
