#include "heap/platform/simulated/platform.hpp"

#include <algorithm>
#include <exception>

#include "heap/base/check.hpp"
#include "heap/platform/simulated/scheduler.hpp"

namespace evaclab::platform {
namespace {

constexpr Ticks kClockReading = std::chrono::nanoseconds(25);
constexpr Ticks kLocking = std::chrono::nanoseconds(15);
constexpr Ticks kSystemCall = std::chrono::microseconds(2);
constexpr Ticks kSpinInterval = std::chrono::microseconds(2);
/// As on a real machine, the zero instant lies long before any run.
constexpr Instant kBoot{std::chrono::hours(1)};

Duration to_duration(Ticks time) { return std::chrono::floor<Duration>(time); }

Ticks to_ticks(Instant instant) {
  return std::clamp(instant, kBoot, kBoot + to_duration(kNever)) - kBoot;
}

/// Precedes an operation that other threads can see, and that must happen in order of time.
void take_turn() {
  step(kContestedStep);
  synchronize();
}

void wake_one(Waiters& waiters) {
  if (waiters.empty()) return;
  Scheduler& scheduler = Scheduler::current();
  spend(kSystemCall);
  scheduler.wake(*waiters[scheduler.chance().waiter_to_wake(waiters.size())]);
}

void await_finish(Fiber& fiber) {
  synchronize();
  Scheduler& scheduler = Scheduler::current();
  const Fiber* const joined = &fiber;
  if (fiber.state != Fiber::State::Finished) {
    scheduler.block({.what = "joins", .list = &fiber.joiners, .culprit = &joined});
  }
  spend(std::max(fiber.clock - scheduler.running().clock, Ticks()));
}

}  // namespace

void out_of_time() {
  if (Scheduler* const scheduler = Scheduler::timed()) {
    scheduler->synchronize();
  } else {
    meter.time_left = kNever;
  }
}

void out_of_steps() { Scheduler::current().on_out_of_steps(); }

void synchronize() {
  if (Scheduler* const scheduler = Scheduler::timed()) scheduler->synchronize();
}

// It keeps its core: what it waits for is the work of threads that would need one.
void charge_wait(Cost kind) {
  ++meter.work[kind];
  spend(meter.prices[kind]);
  Scheduler::current().running().cpu_time -= meter.prices[kind];
  synchronize();
}

WorkCounts work_done() {
  WorkCounts work = meter.work;
  for (const Cost kind : all_of<Cost>()) work[kind] *= grows_with_size(kind) ? meter.scale : 1;
  return work;
}

bool Mutex::take() {
  if (std::exchange(held_, true)) return false;
  if (Scheduler* const scheduler = Scheduler::find()) {
    holder_ = &scheduler->running();
    // The last holder may have run ahead: on a real machine this thread would have waited for it.
    spend(kLocking + std::max(released_at_ - holder_->clock, Ticks()));
  }
  return true;
}

bool Mutex::try_lock() {
  take_turn();
  return take();
}

void Mutex::lock() {
  while (!try_lock()) {
    Scheduler::current().block(
        {.what = "waits for a mutex held by", .list = &waiters_, .culprit = &holder_});
  }
}

void Mutex::unlock() {
  held_ = false;
  holder_ = nullptr;
  if (Scheduler* const scheduler = Scheduler::timed()) released_at_ = scheduler->running().clock;
  wake_one(waiters_);
}

void Condition::wait_until(Lock& lock, Instant deadline) {
  Scheduler& scheduler = Scheduler::current();
  // The gap between a caller's test and its wait is where wake-ups get lost.
  step(kContestedStep);
  lock.unlock();
  if (!scheduler.chance().wakes_spuriously()) {
    scheduler.block(
        {.what = "waits on a condition", .list = &waiters_, .deadline = to_ticks(deadline)});
  }
  lock.lock();
}

void Condition::notify_one() {
  step(kContestedStep);
  wake_one(waiters_);
}

void Condition::notify_all() {
  step(kContestedStep);
  if (waiters_.empty()) return;
  spend(kSystemCall);
  for (Fiber* const waiter : std::exchange(waiters_, {})) Scheduler::current().wake(*waiter);
}

std::uint64_t run_machine(const MachineSettings& settings, const std::function<void()>& body) {
  check(settings.cores > 0, "a machine needs a core");
  Scheduler scheduler(settings);
  std::exception_ptr thrown;
  // After a hang it is left as it is, since unwinding its stack would block again.
  Fiber* const main = scheduler
                          .spawn("main",
                                 [&] {
                                   try {
                                     body();
                                   } catch (...) {
                                     thrown = std::current_exception();
                                   }
                                 })
                          .release();
  scheduler.run();
  delete main;
  if (thrown) std::rethrow_exception(thrown);
  return scheduler.digest();
}

unsigned core_count() { return Scheduler::current().cores(); }

Instant now() {
  spend(kClockReading);
  return kBoot + to_duration(Scheduler::current().running().clock);
}

void sleep_until(Instant deadline) {
  synchronize();
  if (now() >= deadline) return;
  Scheduler::current().block({.what = "sleeps", .deadline = to_ticks(deadline)});
}

Duration thread_cpu_time() { return to_duration(Scheduler::current().running().cpu_time); }

Untimed::Untimed() {
  if (Scheduler* const scheduler = Scheduler::find()) scheduler->stop_clock();
}

Untimed::~Untimed() {
  if (Scheduler* const scheduler = Scheduler::find()) scheduler->start_clock();
}

void spin_briefly(const std::function<bool()>& done) {
  for (Ticks spun{}; spun < Chance::kWakeUpTime && !done(); spun += kSpinInterval) {
    spend(kSpinInterval);
    synchronize();
  }
}

Thread::Thread(const std::string& name, std::function<void()> body)
    : fiber_(Scheduler::current().spawn(name, std::move(body)).release()) {
  spend(kSystemCall);
}

void Thread::join() { await_finish(*fiber_); }

Duration Thread::cpu_time() const {
  // The caller may be this very thread.
  Scheduler::current().running();
  return to_duration(fiber_->cpu_time);
}

void Thread::JoinAndDelete::operator()(Fiber* fiber) const {
  await_finish(*fiber);
  delete fiber;
}

}  // namespace evaclab::platform
