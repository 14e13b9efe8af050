#include <utility>

#include "harness/engines/gc_log/parser.hpp"
#include "harness/engines/gc_log/phrases.hpp"
#include "harness/engines/gc_log/shenandoah_detail.hpp"
#include "harness/engines/gc_log/shenandoah_space.hpp"

namespace evaclab::jvm_log {
namespace {

std::optional<CycleKind> generation_in(Text name) {
  if (has(name, "(Young)") || has(name, "(YOUNG)")) return CycleKind::Young;
  if (has(name, "(Old)") || has(name, "(OLD)")) return CycleKind::Old;
  if (has(name, "(Global)") || has(name, "(GLOBAL)")) return CycleKind::Global;
  return std::nullopt;
}

/// Whether it did all that it set out to. One that skips evacuation has no last line in JDK 11.
bool ran_to_its_end(const LoggedCycle& cycle) {
  using enum LoggedPhase;
  if (cycle.phases[FinalUpdateRefs] || cycle.phases[FinalRoots]) return true;
  if (cycle.phases[Degenerated] || cycle.phases[Full]) return true;
  return cycle.phases[FinalMark] && cycle.phases[Cleanup] && !cycle.phases[Evacuate] &&
         (!cycle.plan || cycle.plan->garbage.is_zero());
}

/// A degenerated pause has a number of its own, so a cycle is known to be over only when the next
/// number has shown what it is. Old marking is apart, since young cycles interrupt it.
class ShenandoahParser final : public Parser {
 public:
  using Parser::Parser;

  bool read(const Line& line, Instant now) override {
    if (line.cycle && line.cycle != number_) {
      // A pause logs the free space again before its own line.
      if (failure_ && !failure_->free) failure_->free = space_.free();
      turn_to(*line.cycle);
    }
    if (line.cycle) {
      if (const auto timed = timed_text(line.text)) return read_step(line, *timed, now);
    }
    return read_event(line.text, now) || read_pacing(line.text) ||
           space_.read(line.text, current_, sink()) ||
           read_shenandoah_detail(line.text, setup(), current_);
  }

  void finish() override {
    turn_to({});
    close_previous();
    close_old(true);
  }

 private:
  void turn_to(CycleId number) {
    number_ = number;
    if (!has_begun(current_)) return;
    close_previous();
    previous_ = std::exchange(current_, {});
  }

  bool read_event(Text text, Instant now) {
    if (text.starts_with("Trigger: ") || text.starts_with("Trigger (")) {
      const Text words = after(text, ": ");
      const bool repeats = !trigger_.empty() && has(words, "already pending");
      if (words.starts_with("Resume") || repeats) return true;
      // The thread that asked for a cycle may log that only once it has begun.
      const bool asked =
          has(words, "Metadata GC") && has_begun(current_) && current_.trigger.empty();
      if (asked && !ran_to_its_end(current_)) {
        set_trigger(current_, words);
        return true;
      }
      trigger_ = words;
      triggered_old_ = generation_in(text.substr(0, text.find(':'))) == CycleKind::Old;
    } else if (eat(text, "Failed to allocate ")) {
      read_failure(text, now);
    } else if (text.starts_with("Degenerated GC upgrading") ||
               text == "Cancelling GC: Upgrade To Full GC") {
      upgrading_ = true;
    } else {
      constexpr Text kAsides[] = {"Cancel", "Terminating old", "Preempting old", "Uncommitted "};
      return starts_with_any(text, kAsides);
    }
    return true;
  }

  /// "TLAB, 256K", "Shared, 3072K", "224B for evacuation"; JDK 11 may give the size alone.
  void read_failure(Text text, Instant now) {
    const bool copy = has(text, "for evacuation");
    const auto size = size_in(has(text, ",") ? after(text, ",") : text);
    if (!copy) sink().on_failed_allocation(now);
    failed_copy_ = failed_copy_ || copy;
    // The first failure is the cause, but a humongous one decides how the JVM recovers.
    const Bytes region = setup().region_size.value_or(32_MiB);
    const bool humongous = !copy && !text.starts_with("TLAB") && size > region;
    if (failure_ && !humongous) return;
    failure_ = {.request = copy        ? FailedRequest::YoungCopy
                           : humongous ? FailedRequest::HumongousAllocation
                                       : FailedRequest::Allocation,
                .size = size};
  }

  /// The table under gc+stats has the total twice: in microseconds, unless it is zero, and then
  /// in milliseconds.
  bool read_pacing(Text text) {
    std::optional<Duration> total;
    if (eat(text, "Pacing  ")) {
      if (text.ends_with(" us")) exact_pacing_ = time_in(text, std::chrono::microseconds(1));
    } else if (text.ends_with("%): <total>")) {
      total = std::exchange(exact_pacing_, {});
      if (!total) total = time_in(text, std::chrono::milliseconds(1));
    } else if (!text.empty() && is_digit(text[0]) && has(text, "%): ")) {
      if (count_in(text) > 0U && !text.ends_with('>')) ++current_.paced_threads;
    } else if (text.starts_with("Concurrent Reset  ") && text.ends_with(" us")) {
      // Such a table from a JVM that has no pacer.
      if (!has_pacer_) total = Duration();
    } else {
      has_pacer_ = has_pacer_ || text.starts_with("Pacer for ");
      return false;
    }
    if (total && !current_.pacing) current_.pacing.emplace();
    if (total) add_time(*current_.pacing, *total);
    return true;
  }

  bool read_step(const Line& line, const TimedText& text, Instant now) {
    const auto phase = phase_named(text.name);
    if (!phase) return text.name.starts_with("Concurrent uncommit");
    const auto generation = generation_in(text.name);
    if (generation) setup().generational = true;
    if (!generation && *phase == LoggedPhase::InitMark) setup().generational = false;

    if (*phase == LoggedPhase::Degenerated || *phase == LoggedPhase::Full) {
      read_rescue(line, *phase, text, now);
    } else if (generation == CycleKind::Old) {
      read_old_step(line, *phase, text, now);
    } else {
      if (!has_begun(current_)) begin(*line.cycle);
      if (generation) current_.kind = *generation;
      if (*phase == LoggedPhase::InitMark)
        space_.begin_marking(last_reading() ? std::optional(last_reading()->used) : std::nullopt);
      add_step(current_, line, *phase, text, now);
      if (text.heap && *phase == LoggedPhase::Cleanup) {
        add_reading({now, text.heap->after}, space_.freed_by_cleanup(current_, *text.heap));
      }
    }
    return true;
  }

  void begin(CycleId number) {
    close_previous();
    current_.id = number;
    current_.kind = setup().generational == true ? CycleKind::Young : CycleKind::Global;
    current_.failed_copy = false;
    if (!trigger_.empty()) set_trigger(current_, trigger_);
    if (triggered_old_) {
      old_trigger_ = trigger_;
      current_.trigger = rule::kBootstrap;
    }
    trigger_.clear();
    triggered_old_ = false;
  }

  void read_old_step(const Line& line, LoggedPhase phase, const TimedText& text, Instant now) {
    turn_to(*line.cycle);
    close_previous();
    if (!old_) {
      old_ = {.id = *line.cycle, .kind = CycleKind::Old};
      if (!old_trigger_.empty()) set_trigger(*old_, std::exchange(old_trigger_, {}));
    }
    add_step(*old_, line, phase, text, now);
    // Filling comes cycles after the marking that it belongs to.
    if (phase == LoggedPhase::Scrub) old_.reset();
    if (phase != LoggedPhase::Cleanup) return;
    if (text.heap) add_reading({now, text.heap->after}, freed_by(*text.heap));
    close_old(false);
  }

  void read_rescue(const Line& line, LoggedPhase phase, const TimedText& text, Instant now) {
    const bool full = phase == LoggedPhase::Full;
    if (has_begun(current_)) turn_to(*line.cycle);
    const auto point = degeneration_point_in(text.name);
    const bool interrupts =
        previous_ && (full ? !ran_to_its_end(*previous_)
                           : point != DegenerationPoint::OutsideCycle && !previous_->failure);
    const auto freed = text.heap
                           ? space_.freed_by_pause(interrupts ? &*previous_ : nullptr, *text.heap)
                           : std::nullopt;
    if (interrupts && !full) {
      take_over_previous();
    } else {
      begin(*line.cycle);
    }
    if (const Text cause = after(text.name, "Full ("); !cause.empty()) {
      set_trigger(current_, cause.substr(0, cause.rfind(')')));
    }
    current_.kind = full ? CycleKind::Full : generation_in(text.name).value_or(CycleKind::Global);
    if (current_.kind == CycleKind::Old) current_.kind = CycleKind::Young;
    current_.degenerated = !full;
    current_.failed_copy = std::exchange(failed_copy_, false);
    current_.failure = std::exchange(failure_, {}).value_or(LoggedFailure());
    current_.failure->point = point;
    // A failed copy within young would have been given a degenerated cycle.
    if (full && setup().generational == true &&
        current_.failure->request == FailedRequest::YoungCopy) {
      current_.failure->request = FailedRequest::OldCopy;
    }
    add_step(current_, line, phase, text, now);
    if (text.heap) add_reading({now, text.heap->after}, freed);
    if (std::exchange(upgrading_, false) && !full) upgrade(*line.cycle);
    if (current_.kind == CycleKind::Full && text.heap) current_.live = text.heap->after;
  }

  /// The pause finishes the previous cycle, with whatever it has planned or counted itself.
  void take_over_previous() {
    LoggedCycle pause = std::exchange(current_, std::move(*previous_));
    previous_.reset();
    trigger_.clear();
    if (pause.plan) current_.plan = pause.plan;
    if (pause.census) current_.census = pause.census;
    if (pause.tenuring_threshold) current_.tenuring_threshold = pause.tenuring_threshold;
    if (pause.failed_promotion) current_.failed_promotion = true;
    if (pause.cpu) current_.cpu = pause.cpu;
  }

  /// The full cycle is timed within the degenerated pause, so it has no phase of its own.
  void upgrade(CycleId number) {
    LoggedCycle full{.id = number,
                     .kind = CycleKind::Full,
                     .trigger = std::string(rule::kUpgrade),
                     .failure = current_.failure,
                     .start = current_.end,
                     .end = current_.end,
                     .heap = current_.heap};
    previous_ = std::exchange(current_, std::move(full));
    close_previous();
  }

  void close_previous() {
    if (!previous_) return;
    LoggedCycle& cycle = *previous_;
    cycle.abandoned = !ran_to_its_end(cycle) && cycle.kind != CycleKind::Full;
    if (cycle.kind >= CycleKind::Global && !cycle.abandoned) close_old(true);
    space_.complete(cycle, setup());
    conclude(cycle);
    previous_.reset();
  }

  void close_old(bool abandoned) {
    if (!old_) return;
    old_->abandoned = abandoned;
    if (!abandoned) space_.complete_old_marking(*old_);
    conclude(*old_);
    old_.reset();
  }

  std::optional<CycleId> number_;
  LoggedCycle current_;
  std::optional<LoggedCycle> previous_;
  std::optional<LoggedCycle> old_;
  ShenandoahSpace space_;

  // These are logged before the cycle or pause that they belong to.
  std::string trigger_;
  bool triggered_old_ = false;
  std::string old_trigger_;
  std::optional<LoggedFailure> failure_;
  bool failed_copy_ = false;
  bool upgrading_ = false;

  bool has_pacer_ = false;
  std::optional<Duration> exact_pacing_;
};

}  // namespace

std::unique_ptr<Parser> shenandoah_parser(JvmSetup& setup, LogSink& sink) {
  return std::make_unique<ShenandoahParser>(setup, sink);
}

}  // namespace evaclab::jvm_log
