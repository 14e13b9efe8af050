#include "harness/engines/gc_log/parser.hpp"

namespace evaclab::jvm_log {

void Parser::add_step(LoggedCycle& cycle, const Line& line, LoggedPhase phase,
                      const TimedText& text, Instant now) {
  const LoggedStep step{.cycle = *line.cycle,
                        .phase = phase,
                        .old = cycle.kind == CycleKind::Old,
                        .length = text.length,
                        .start = now - text.length,
                        .end = now,
                        .heap = text.heap};
  sink_.on_step(step);
  if (!has_begun(cycle)) cycle.start = step.start;
  cycle.end = now;
  std::optional<Duration>& total = cycle.phases[phase];
  if (!total) total.emplace();
  add_time(*total, step.length);
  if (is_pause(phase)) cycle.longest_pause = std::max(cycle.longest_pause, {step.length});
  if (!step.heap) return;
  const Bytes before = cycle.heap.value_or(*step.heap).before;
  cycle.heap = {before, step.heap->after, step.heap->committed};
}

void Parser::add_reading(Reading reading, std::optional<double> freed) {
  std::optional<double> bytes;
  if (reading_) {
    if (freed) bytes = reading.used.as_double() - reading_->used.as_double() + *freed;
    sink_.on_stretch({reading_->time, reading.time, bytes});
  }
  allocated_ = allocated_ && bytes ? std::optional(*allocated_ + *bytes) : std::nullopt;
  allocated_so_far_ += bytes.value_or(0);
  reading_ = reading;
}

void Parser::conclude(LoggedCycle& cycle) {
  // Of old cycles, only those of ZGC collect young too.
  const bool of_young =
      cycle.kind != CycleKind::Old || (cycle.used_after[Generation::Young] && allocated_ > 0);
  if (cycle.heap && of_young) {
    constexpr double kMost = 0x1p60;
    if (allocated_) cycle.allocated = Bytes(1).scaled(std::clamp(*allocated_, 0.0, kMost));
    allocated_ = 0;
  }
  sink_.on_cycle(cycle);
}

void read_cohort(Text text, LoggedCycle& cycle) {
  const auto age = count_in(after(text, "age"));
  const auto before = size_in(after(text, "prev"));
  const auto bytes = size_in(after(text, before ? "curr" : ":"));
  if (!age || *age > kOldestAge.count() || !bytes) return;
  if (!cycle.census) cycle.census.emplace();
  (*cycle.census)[*age] = {*bytes, before};
}

}  // namespace evaclab::jvm_log
