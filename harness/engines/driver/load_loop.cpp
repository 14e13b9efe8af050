#include "harness/engines/driver/load_loop.hpp"

#include <utility>

#include "harness/engines/guard/watchdog.hpp"
#include "heap/api/heap.hpp"
#include "heap/api/parked.hpp"

namespace evaclab {
namespace {

constexpr std::size_t kBatchSize = 256;
constexpr Duration kFlushPeriod = std::chrono::milliseconds(10);
/// A longer wait must end when the stage changes, which takes a lock that all threads share.
constexpr Duration kLongestNap = std::chrono::milliseconds(20);
/// A thread that wakes later than this was kept waiting, for a core or by the host.
constexpr Duration kSlowestTimer = std::chrono::microseconds(platform::kSimulated ? 80 : 200);
/// An open loop gets this part of its duration again to finish what was due in time. Otherwise a
/// healthy run would miss whichever requests fell due during its last wake-up.
constexpr int kGraceDivisor = 100;

}  // namespace

LoadLoop::LoadLoop(const Surroundings& surroundings, Mutator& mutator, unsigned thread)
    : run_(surroundings),
      mutator_(mutator),
      thread_(thread),
      schedule_(run_.workload, run_.plan.context, thread) {
  batch_.reserve(kBatchSize);
}

void LoadLoop::run(Client& client) {
  await_start();
  const bool open_loop = run_.plan.load.open_loop;
  while ((stage_ = run_.control.stage()) != Stage::Stopping) {
    const Request& request = schedule_.next();
    const std::optional<Duration> deferred = client.next_follow_up();
    const bool follow_up = deferred && *deferred <= request.scheduled;
    const Duration scheduled = follow_up ? *deferred : request.scheduled;
    if (stage_ == Stage::Measuring && !measuring_) open_window();

    const Instant due = open_loop ? std::max(base_ + scheduled, earliest_due_) : now_;
    if (const Instant next = std::min(due, deadline_); now_ < next && requests_left_ > 0) {
      wait_until(next);
      continue;
    }
    if (requests_left_ == 0 || due >= deadline_ || now_ >= last_call_) return;

    mutator_.poll();
    platform::charge(Cost::Request, run_.plan.load.thinning);
    const Operation operation = follow_up ? client.follow_up() : client.serve(request);
    const Instant start = std::exchange(now_, platform::now());
    if (!follow_up) {
      schedule_.advance();
      --requests_left_;
    }
    note({latency(due, start), operation, follow_up});
  }
}

void LoadLoop::settle() {
  flush();
  if (!measuring_ || !run_.plan.load.open_loop) return;
  const Parked parked(mutator_);
  const Instant now = platform::now();
  run_.log.add_missed(
      schedule_.backlog(std::min(deadline_, now) - base_, now - base_, requests_left_));
}

void LoadLoop::await_start() {
  {
    const Parked parked(mutator_);
    while (run_.control.stage() == Stage::SettingUp) run_.control.rest(Stage::SettingUp);
  }
  base_ = run_.control.load_start();
  note_wake_up(base_);
}

void LoadLoop::open_window() {
  const Load& load = run_.plan.load;
  const Instant start = run_.control.window_start();
  measuring_ = true;
  // A backlog from the warm-up is not the window's to answer for, so the schedule slips by it.
  if (const Duration backlog = start - base_ - schedule_.next().scheduled;
      backlog > Duration::zero()) {
    base_ += schedule_.in_whole_turns(backlog);
  }
  earliest_due_ = start;
  now_ = std::max(now_, start);
  if (load.ops) {
    const unsigned threads = run_.plan.context.threads;
    requests_left_ = (*load.ops + threads - 1 - thread_) / threads;
  } else {
    deadline_ = start + *load.duration;
    last_call_ = deadline_ + *load.duration / kGraceDivisor;
  }
}

void LoadLoop::wait_until(Instant deadline) {
  {
    const Parked parked(mutator_);
    if (deadline - now_ > kLongestNap) {
      flush();
      run_.control.rest(stage_, deadline);
    } else {
      platform::sleep_until(deadline);
    }
  }
  note_wake_up(deadline);
}

void LoadLoop::note_wake_up(Instant wanted) {
  now_ = platform::now();
  const Duration late = now_ - wanted;
  overslept_ = late <= kSlowestTimer ? std::max(late, Duration()) : Duration();
}

Duration LoadLoop::latency(Instant due, Instant start) {
  // Requests that fell due meanwhile were held up too, until the thread has caught up.
  overslept_ = std::min(overslept_, start - due);
  // A pause would have held a punctual thread until the same moment.
  if (overslept_ > Duration::zero() && mutator_.heap().latest_release() > due) overslept_ = {};
  return now_ - due - overslept_;
}

void LoadLoop::note(const Served& served) {
  check(static_cast<std::size_t>(served.operation) < run_.plan.workload.operations.size(),
        "the workload returned an operation that it does not declare");
  if (measuring_) batch_.push_back(served);
  if (batch_.size() == kBatchSize || now_ >= next_flush_) [[unlikely]] {
    flush();
  }
}

void LoadLoop::flush() {
  run_.log.add(batch_);
  batch_.clear();
  run_.watchdog.note_progress();
  // So that a closed loop does not charge the next request for this.
  now_ = platform::now();
  next_flush_ = now_ + kFlushPeriod;
}

}  // namespace evaclab
