#include "heap/platform/simulated/scheduler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "heap/base/check.hpp"

namespace evaclab::platform {
namespace {

constexpr Ticks kContextSwitch = std::chrono::microseconds(2);
/// A fiber that is alone still reports back this often, so that a livelock is seen.
constexpr Ticks kLongestTurn = std::chrono::milliseconds(1);
/// Accesses are part of the work that is charged for, but a loop that only polls must take time
/// too.
constexpr std::int64_t kStepsPerToll = 1000;
constexpr Ticks kToll = std::chrono::nanoseconds(100);
/// How long a machine may go without any work of its workload.
constexpr std::chrono::seconds kPatience{60};

constinit thread_local Scheduler* this_machine = nullptr;

}  // namespace

constinit thread_local Meter meter;

Scheduler::Scheduler(const MachineSettings& settings)
    : cache_size_(settings.costs.cache_size / settings.scale),
      caches_(settings.cores),
      idle_cores_(settings.cores),
      chance_(settings) {
  check(this_machine == nullptr, "simulated machines do not nest");
  this_machine = this;
  std::iota(idle_cores_.begin(), idle_cores_.end(), 0U);
  meter = {.steps_left = kStepsPerToll, .scale = settings.scale};
  for (const Cost kind : all_of<Cost>()) {
    meter.prices[kind] = Ticks(std::llround(1000 * settings.costs.nanoseconds[kind])) *
                         (grows_with_size(kind) ? settings.scale : 1);
  }
  if (meter.prices[Cost::RootCard] > Ticks()) {
    meter.cards = cards_.emplace(32_GiB / kCardSize.count() / 8).as<std::uint64_t>();
  }
}

Scheduler::~Scheduler() {
  this_machine = nullptr;
  meter = {.work = work_done()};
}

Scheduler* Scheduler::find() { return this_machine; }

Scheduler* Scheduler::timed() {
  return this_machine != nullptr && this_machine->untimed_depth_ == 0 ? this_machine : nullptr;
}

Scheduler& Scheduler::current() {
  check(this_machine != nullptr, "simulated threads and clocks exist only inside run_machine");
  return *this_machine;
}

void Scheduler::run() {
  while (!unfinished_.empty()) {
    Fiber& fiber = next_fiber();
    watch_progress(fiber.clock);
    digest_ = fold(digest_, static_cast<std::uint64_t>(fiber.clock.count()) + fiber.id);
    running_ = &fiber;
    std::optional<Cache>& cache = caches_[fiber.core];
    meter.cache = cache ? &*cache : &cache.emplace(cache_size_);
    refill_meter();
    fiber.coroutine.resume();
  }
}

Fiber& Scheduler::next_fiber() {
  for (;;) {
    const Ticks time = next_event();
    if (time >= kNever) report_hang("deadlock: every thread waits for another");
    if (agenda_.empty() || agenda_.top().time > time) {
      end_wait(*timers_.begin()->second, time);
      continue;
    }
    Fiber& fiber = *agenda_.top().fiber;
    agenda_.pop();
    if (fiber.state == Fiber::State::OnCore) return fiber;
    if (!idle_cores_.empty()) {
      const auto own = std::ranges::find(idle_cores_, fiber.core);
      const auto core = own != idle_cores_.end() ? own : idle_cores_.begin();
      give_core(fiber, *core, time);
      idle_cores_.erase(core);
    } else {
      fiber.state = Fiber::State::Queued;
      run_queue_.push_back(&fiber);
    }
  }
}

Ticks Scheduler::next_event() const {
  return std::min(agenda_.empty() ? kNever : agenda_.top().time,
                  timers_.empty() ? kNever : timers_.begin()->first.first);
}

void Scheduler::schedule(Fiber& fiber, Fiber::State state, Ticks time) {
  fiber.state = state;
  fiber.clock = std::max(fiber.clock, time);
  agenda_.push({fiber.clock, chance_.tie_breaker(), &fiber});
}

void Scheduler::end_wait(Fiber& fiber, Ticks time) {
  if (fiber.wait.list != nullptr) std::erase(*fiber.wait.list, &fiber);
  timers_.erase({fiber.wait.deadline, fiber.id});
  schedule(fiber, Fiber::State::Waking, time + chance_.wake_up_latency());
}

void Scheduler::give_core(Fiber& fiber, unsigned core, Ticks time) {
  fiber.core = core;
  const Ticks overhead = chance_.exploring() ? Ticks() : kContextSwitch;
  fiber.cpu_time += overhead;
  schedule(fiber, Fiber::State::OnCore, std::max(fiber.clock, time) + overhead);
  fiber.slice_end = fiber.clock + chance_.time_slice();
}

void Scheduler::release_core(const Fiber& fiber) {
  if (run_queue_.empty()) {
    idle_cores_.push_back(fiber.core);
    return;
  }
  give_core(*run_queue_.front(), fiber.core, fiber.clock);
  run_queue_.pop_front();
}

void Scheduler::refill_meter() {
  const Ticks turn_end = std::min(next_event() + chance_.lookahead(),
                                  run_queue_.empty() ? kNever : running_->slice_end);
  meter.time_left = std::min(turn_end - running_->clock, kLongestTurn);
  last_reading_ = meter.time_left;
}

Fiber& Scheduler::running() {
  if (untimed_depth_ == 0) {
    const Ticks used = last_reading_ - meter.time_left;
    last_reading_ = meter.time_left;
    running_->clock += used;
    running_->cpu_time += used;
  }
  return *running_;
}

std::unique_ptr<Fiber> Scheduler::spawn(std::string name, std::function<void()> body) {
  std::unique_ptr<Fiber> fiber(
      new Fiber{spawned_++, std::move(name), Coroutine([this, body = std::move(body)]() mutable {
                  // What the body captured may block when it is destroyed.
                  std::exchange(body, nullptr)();
                  finish();
                })});
  fiber->core = static_cast<unsigned>(fiber->id % cores());
  unfinished_.emplace(fiber->id, fiber.get());
  if (running_ == nullptr) {
    end_wait(*fiber, Ticks());
  } else {
    wake(*fiber);
  }
  return fiber;
}

void Scheduler::finish() {
  Fiber& self = running();
  while (!self.joiners.empty()) wake(*self.joiners.back());
  self.state = Fiber::State::Finished;
  unfinished_.erase(self.id);
  release_core(self);
}

void Scheduler::wake(Fiber& fiber) {
  end_wait(fiber, running().clock);
  if (untimed_depth_ == 0) refill_meter();
}

void Scheduler::synchronize() {
  Fiber& self = running();
  if (self.clock >= self.slice_end && !run_queue_.empty()) {
    preempt(Ticks());
  } else if (self.clock > next_event() || meter.time_left < Ticks()) {
    schedule(self, Fiber::State::OnCore, self.clock);
    self.coroutine.suspend();
  }
}

void Scheduler::preempt(Ticks time) {
  Fiber& self = running();
  release_core(self);
  schedule(self, Fiber::State::Waking, self.clock + time);
  self.coroutine.suspend();
}

void Scheduler::block(const Fiber::Wait& wait) {
  check(untimed_depth_ == 0, "a thread blocked inside an Untimed scope");
  Fiber& self = running();
  self.state = Fiber::State::Blocked;
  self.wait = wait;
  if (wait.list != nullptr) wait.list->push_back(&self);
  if (wait.deadline != kNever) {
    timers_.emplace(std::pair(wait.deadline, self.id), &self);
    // A workload that sleeps this long on purpose is not stuck.
    if (wait.deadline - self.clock > kPatience / 2) {
      last_progress_ = std::max(last_progress_, wait.deadline);
    }
  }
  release_core(self);
  self.coroutine.suspend();
}

void Scheduler::on_out_of_steps() {
  if (chance_.exploring()) {
    meter.steps_left = chance_.steps_until_preemption();
    preempt(chance_.preemption());
    return;
  }
  meter.steps_left = kStepsPerToll;
  spend(kToll);
  if (meter.time_left < Ticks()) synchronize();
}

void Scheduler::stop_clock() {
  running();
  if (untimed_depth_++ == 0) stopped_meter_ = std::exchange(meter, Meter());
}

void Scheduler::start_clock() {
  if (--untimed_depth_ == 0) meter = stopped_meter_;
}

void Scheduler::watch_progress(Ticks time) {
  const std::uint64_t steps = meter.work[Cost::Allocation] + meter.work[Cost::Load] +
                              meter.work[Cost::Store] + meter.work[Cost::Compute];
  if (std::exchange(workload_steps_, steps) != steps) {
    last_progress_ = std::max(last_progress_, time);
  } else if (time - last_progress_ > kPatience) {
    report_hang(fmt::format("no progress: the workload has done nothing for {} simulated seconds",
                            kPatience.count()));
  }
}

void Scheduler::report_hang(std::string_view what) const {
  std::string report(what);
  for (const auto& [id, fiber] : unfinished_) report += "\n  " + fiber->describe();
  throw Hang(report);
}

}  // namespace evaclab::platform
