#include "harness/engines/measure/recorder.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "harness/model/outcome.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/host.hpp"

namespace evaclab {

Recorder::Recorder(std::vector<RunListener*> listeners, std::size_t operations,
                   bool samples_native_memory, std::function<void(std::string_view)> on_corruption,
                   Scaling scaling)
    : on_corruption_(std::move(on_corruption)),
      is_scaled_(scaling.bytes > 1),
      full_size_(Rescale::up(scaling.bytes)),
      requests_(operations, scaling.requests),
      samples_native_memory_(samples_native_memory),
      listeners_(std::move(listeners)) {}

bool Recorder::wants_regions() {
  const std::scoped_lock lock(mutex_);
  return !finished_ && std::ranges::any_of(listeners_, &RunListener::wants_regions);
}

void Recorder::begin(Instant origin) {
  relay(origin, [&](RunListener& listener) { listener.start(origin); });
}

void Recorder::note_huge_pages(double share) {
  relay({}, [&](RunListener& listener) { listener.on_huge_pages(share); });
}

void Recorder::announce(MutatorId id, std::string_view name) {
  relay({}, [&](RunListener& listener) { listener.on_mutator(id, name); });
}

void Recorder::add_sample(Instant time, const HeapStatus& status,
                          std::span<const RegionSample> regions, const HeapCounters& counters) {
  const std::scoped_lock lock(mutex_);
  if (finished_) return;
  tell_delays();
  end_window_before(time);
  status_ = status;
  status_.space = full_size_(status.space);
  counters_ = counters;
  counters_.allocated = full_size_(counters.allocated);
  tell_sample(time, full_size_(std::vector(regions.begin(), regions.end())));
}

void Recorder::begin_load(Instant start, Bytes live) {
  relay(start, [&](RunListener& listener) { listener.on_load(start, full_size_(live)); });
}

void Recorder::open_window(Instant start) {
  const std::scoped_lock lock(mutex_);
  if (finished_) return;
  window_open_ = true;
  tell([&](RunListener& listener) { listener.open_window(start); });
}

void Recorder::close_window(Instant end) {
  const std::scoped_lock lock(mutex_);
  if (!finished_) window_end_ = end;
}

void Recorder::finish() {
  // A thread that crashed or hangs inside a listener never gives the lock back.
  std::unique_lock lock(mutex_, std::defer_lock);
  for (int tries = 0; tries < 5000 && !lock.try_lock(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  finished_ = true;
  tell_delays();
  if (!window_end_) {
    tell_sample(latest_, {});
    window_end_ = latest_;
  }
  end_window_before(Instant::max());
}

void Recorder::publish(const RunResult& result) {
  tell([&](RunListener& listener) { listener.on_result(result); });
}

void Recorder::on_trigger(CycleId cycle, Instant time, const Trigger& trigger) {
  relay(time, [&](RunListener& listener) { listener.on_trigger(cycle, time, trigger); });
}

void Recorder::on_phase(const PhaseEvent& event) {
  relay(event.start, [&](RunListener& listener) {
    latest_ = std::max(latest_, event.end);
    listener.on_phase(full_size_(event));
  });
}

void Recorder::on_worker(const WorkerEvent& event) {
  relay({}, [&](RunListener& listener) { listener.on_worker(event); });
}

void Recorder::on_delay(const DelayEvent& event) {
  const std::scoped_lock lock(delays_mutex_);
  delays_.push_back(event);
}

void Recorder::on_cycle(const CycleRecord& record) {
  relay(record.start, [&](RunListener& listener) { listener.on_cycle(full_size_(record)); });
}

void Recorder::on_policy_fault(std::string_view what) {
  // The first thread to get here ends the process.
  const std::scoped_lock lock(fault_mutex_);
  // The logs then show what led up to it.
  finish();
  warn(std::string(what));
  std::_Exit(static_cast<int>(ExitStatus::BadUsage));
}

void Recorder::relay(Instant start, const Call& call) {
  const std::scoped_lock lock(mutex_);
  if (finished_) return;
  end_window_before(start);
  latest_ = std::max(latest_, start);
  tell(call);
}

void Recorder::tell(const Call& call) {
  const auto fails = [&](RunListener* listener) { return !try_output([&] { call(*listener); }); };
  if (std::erase_if(listeners_, fails) > 0) lost_output_ = true;
}

void Recorder::tell_delays() {
  std::vector<DelayEvent> delays;
  {
    const std::scoped_lock lock(delays_mutex_);
    delays.swap(delays_);
  }
  for (const DelayEvent& delay : delays) {
    end_window_before(delay.start);
    latest_ = std::max(latest_, delay.end);
    tell([&](RunListener& listener) { listener.on_delay(delay); });
  }
}

void Recorder::tell_sample(Instant time, std::span<const RegionSample> regions) {
  latest_ = std::max(latest_, time);
  requests_.take_interval(interval_);
  const std::optional<Bytes> native = samples_native_memory_ ? native_memory() : std::nullopt;
  const std::uint64_t requests = interval_.count();
  if (is_scaled_) interval_.clear();
  const Sample sample{time, status_, regions, interval_, native, counters_, requests};
  tell([&](RunListener& listener) { listener.on_sample(sample); });
}

void Recorder::end_window_before(Instant time) {
  if (!window_open_ || !window_end_ || time <= *window_end_) return;
  window_open_ = false;
  tell([&](RunListener& listener) { listener.close_window(*window_end_); });
}

}  // namespace evaclab
