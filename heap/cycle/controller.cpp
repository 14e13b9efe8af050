#include "heap/cycle/controller.hpp"

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <utility>

namespace evaclab {
namespace {

constexpr Duration kPollInterval = std::chrono::milliseconds(10);
/// The trigger is also asked each time that mutators have used this part of what was left.
constexpr std::uint64_t kPollFraction = 8;
constexpr Duration kLongestRest = std::chrono::milliseconds(1);

Duration time_paused(const CycleRecord& record) {
  Duration total{};
  for (const Phase phase : all_of<Phase>()) {
    if (is_pause(phase)) total += record.phase_times[phase];
  }
  return total;
}

}  // namespace

Controller::Controller(Collector& collector)
    : collector_(collector),
      requests_(collector.requests),
      runner_(collector),
      rescue_(collector, runner_),
      thread_("gc-controller", [this] { run(); }) {}

Controller::~Controller() {
  requests_.close();
  thread_.join();
}

void Controller::run() {
  try {
    while (!requests_.is_closed()) take_turn();
  } catch (const PolicyFault& fault) {
    // The sink has heard of it already.
    std::fputs(fault.what(), stderr);
    std::abort();
  } catch (const std::exception& error) {
    collector_.sink.on_corruption(error.what());
    std::fputs(error.what(), stderr);
    std::abort();
  }
}

void Controller::take_turn() {
  if (const std::optional<Rescue::Plan> plan = rescue_.assess(nullptr)) {
    preempting_.reset();
    return finish(rescue_.carry_out(*plan, nullptr));
  }
  measure_live();

  if (const auto asking = requests_.errands(Errand::Kind::Collection); !asking.empty()) {
    preempting_.reset();
    if (collector_.settings.mode != Mode::None) {
      run_cycle({CycleKind::Global, "explicit", "a mutator asked for it"});
    }
    requests_.answer(asking, true);
    requests_.deliver_answers();
  } else if (auto trigger = preempting_ ? std::exchange(preempting_, {}) : poll_trigger()) {
    run_cycle(*std::move(trigger));
  } else if (old_cycle_) {
    mark_old();
  } else {
    requests_.wait_until(next_poll_);
  }
}

std::optional<Trigger> Controller::poll_trigger() {
  platform::charge(Cost::Poll);
  TriggerSnapshot snapshot = collector_.trigger_snapshot();
  next_poll_ = snapshot.now + kPollInterval;
  if (collector_.settings.mode == Mode::None) return std::nullopt;
  collector_.pacer.note_poll(snapshot.heap.allocated);
  if (old_turn_start_) snapshot.old_marking_turn = snapshot.now - *old_turn_start_;
  collector_.policies.trigger->sample(snapshot);
  next_poll_ = snapshot.now + arrange_poll(snapshot).value_or(kPollInterval);
  return collector_.policies.trigger->decide(snapshot);
}

std::optional<Duration> Controller::arrange_poll(const TriggerSnapshot& snapshot) {
  const std::optional<Duration> interval = collector_.policies.trigger->poll_interval(snapshot);
  const HeapSnapshot& heap = snapshot.heap;
  requests_.wake_at(interval ? Requests::kNever
                             : heap.allocated + heap.mutator_available / kPollFraction);
  return interval;
}

void Controller::run_cycle(Trigger trigger) {
  if (old_cycle_ && trigger.kind == CycleKind::Young) {
    collector_.probes.reached(RarePath::PreemptedOldMark);
  }
  EvacuatingCycle cycle(collector_, std::move(trigger));
  collector_.sink.on_trigger(cycle.record.id, cycle.record.start, cycle.record.trigger);

  std::optional<Rescue::Plan> plan;
  // Cleanup is about to free memory, so waiting for it beats any rescue.
  const auto needs_attention = [&] {
    return requests_.is_closed() || (cycle.phase() != Phase::Cleanup && rescue_.may_be_needed());
  };
  const auto may_go_on = [&] {
    if (!plan && needs_attention()) plan = rescue_.assess(&cycle);
    return !plan && !requests_.is_closed();
  };
  while (!cycle.done() && may_go_on()) {
    if (is_pause(cycle.phase())) {
      runner_.run_pause(cycle);
    } else {
      runner_.run_concurrently(cycle, needs_attention, may_go_on);
    }
  }

  if (plan) return finish(rescue_.carry_out(*plan, &cycle));
  if (!cycle.done()) return;
  rescue_.note_concurrent_cycle();
  collector_.conclude(cycle.record);
  finish({&cycle.record, 1});
}

void Controller::mark_old() {
  if (!old_turn_start_) {
    old_turn_start_ = platform::now();
    old_cycle_->resume();
  }
  OldCycle& cycle = *old_cycle_;
  runner_.run_concurrently(
      cycle,
      [&] {
        return requests_.has_errands() || requests_.was_woken() || requests_.is_closed() ||
               platform::now() >= next_poll_;
      },
      [&] {
        if (requests_.has_errands() || requests_.is_closed()) return false;
        preempting_ = poll_trigger();
        return !preempting_;
      });
  if (cycle.phase() == Phase::FinalMark) runner_.run_pause(cycle);
  if (cycle.phase() == Phase::Mark) return;

  // No young marking may read the remembered set before it is scrubbed.
  runner_.run_concurrently(cycle, [] { return false; }, [] { return true; });
  collector_.conclude(cycle.record);
  const CycleRecord record = cycle.record;
  old_cycle_.reset();
  finish({&record, 1});
}

void Controller::measure_live() {
  for (Errand* errand : requests_.errands(Errand::Kind::LiveSize)) {
    collector_.world.stop();
    errand->live = reachable_size(collector_.space, collector_.world);
    collector_.world.resume();
    requests_.answer({&errand, 1}, true);
    requests_.deliver_answers();
  }
}

void Controller::finish(std::span<const CycleRecord> records) {
  old_turn_start_.reset();
  if (old_cycle_ && !collector_.old_marker.is_active()) {
    old_cycle_->record.abandoned = true;
    collector_.conclude(old_cycle_->record);
    collector_.sink.on_cycle(old_cycle_->record);
    old_cycle_.reset();
  }
  for (const CycleRecord& record : records) collector_.sink.on_cycle(record);
  if (!old_cycle_ && collector_.old_marker.is_active()) {
    const CycleRecord& record = old_cycle_.emplace(collector_, records.back()).record;
    collector_.sink.on_trigger(record.id, record.start, record.trigger);
  }
  collector_.announce(std::nullopt, CycleKind::Young);
  platform::charge(Cost::CycleEnd);
  // Only now, so that a run cannot end before it has heard of the cycle that served it.
  requests_.deliver_answers();

  const std::optional<Duration> interval = arrange_poll(collector_.trigger_snapshot());
  // Back-to-back cycles must not starve the mutators of a small heap.
  const Duration rest = std::min(time_paused(records.back()), kLongestRest);
  requests_.wait_until(platform::now() + (interval && !old_cycle_ ? *interval : rest));
}

}  // namespace evaclab
