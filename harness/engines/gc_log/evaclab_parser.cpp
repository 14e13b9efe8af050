#include <map>

#include "harness/engines/gc_log/parser.hpp"
#include "harness/engines/gc_log/phrases.hpp"

namespace evaclab::jvm_log {
namespace {

/// Our own log says outright what must be inferred from a JVM's, on the line that ends a cycle.
class EvaclabParser final : public Parser {
 public:
  using Parser::Parser;

  bool read(const Line& line, Instant now) override {
    Text text = line.text;
    if (line.cycle) return read_of_cycle(line, now);
    if (eat(text, "Measured window ")) {
      sink().on_window_mark(now, text == "starts");
    } else if (const auto stall = timed_text(text); stall && eat(text, "Allocation stall of ")) {
      sink().on_failed_allocation(now);
      sink().on_stall(text.substr(0, text.find(" from")), now, stall->length);
    } else {
      return text.starts_with("Trigger: ");
    }
    return true;
  }

  void finish() override { open_.clear(); }

 private:
  /// An old marking, a young cycle and the full one that it gives way to.
  static constexpr std::size_t kMostOpen = 3;

  bool read_of_cycle(const Line& line, Instant now) {
    if (!open_.contains(*line.cycle) && open_.size() == kMostOpen) open_.erase(open_.begin());
    LoggedCycle& cycle =
        open_.try_emplace(*line.cycle, LoggedCycle{.id = *line.cycle}).first->second;
    Text text = line.text;
    if (eat(text, "Pacing: mutators slept")) {
      constexpr Duration kUnit = std::chrono::milliseconds(1);
      cycle.pacing = time_in(text, kUnit).value_or(Duration());
      add_time(*cycle.pacing, time_in(after(text, "assisted"), kUnit).value_or(Duration()));
    } else if (const auto timed = timed_text(text)) {
      const auto phase = phase_named(timed->name);
      if (!phase) return false;
      if (has(text, "(Old)")) cycle.kind = CycleKind::Old;
      if (*phase == LoggedPhase::InitMark) setup().generational = has(text, "(");
      add_step(cycle, line, *phase, *timed, now);
    } else if (eat(text, "Failed ")) {
      // "allocation of 24 B during mark: late-trigger"
      const Text point = after(text, "during ");
      cycle.failure = {
          .cause = enum_named<CauseKind>(after(text, ": ")).value_or(CauseKind::Unknown),
          .request = enum_named<FailedRequest>(text.substr(0, text.find(' '))),
          .point = enum_named<DegenerationPoint>(point.substr(0, point.find(':')))};
    } else if (eat(text, "Budget ") && !text.ends_with(" 0 failed copies")) {
      (text.starts_with("promotion") ? cycle.failed_promotion : cycle.failed_copy) = true;
    } else if (eat(text, "Tenuring threshold")) {
      if (const auto age = count_in(text); age && *age <= 16) cycle.tenuring_threshold = Age(*age);
    } else if (eat(text, "End of ")) {
      read_end(text, cycle, now);
      open_.erase(*line.cycle);
    }
    return true;
  }

  /// "mixed cycle, degenerated, limited by budget; evacuated 9B, ...; trigger min-free"
  void read_end(Text text, LoggedCycle& cycle, Instant now) {
    const auto kind = enum_named<CycleKind>(text.substr(0, text.find(' ')));
    const auto allocated = size_in(after(text, "allocated so far"));
    if (!kind || !allocated || !has(text, "; trigger ")) return;
    const Text facts = text.substr(0, text.find("; trigger "));
    cycle.kind = *kind;
    cycle.trigger = printable(after(text, "; trigger "));
    cycle.degenerated = has(facts, "degenerated");
    cycle.abandoned = has(facts, "abandoned");
    cycle.limited_by_budget = has(facts, "limited by budget");
    cycle.evacuated = size_in(after(facts, "evacuated"));
    cycle.promoted = size_in(after(facts, "promoted"));
    cycle.live = size_in(after(facts, "live"));
    cycle.failed_copy = cycle.failed_copy.has_value();
    cycle.failed_promotion = cycle.failed_promotion.has_value();
    cycle.pacing = cycle.pacing.value_or(Duration());
    if (!has_begun(cycle)) cycle.start = cycle.end = now;
    if (cycle.heap) cycle.retained = cycle.heap->after;
    add_reading({now, *allocated}, 0);
    conclude(cycle);
  }

  std::map<CycleId, LoggedCycle> open_;
};

}  // namespace

std::unique_ptr<Parser> evaclab_parser(JvmSetup& setup, LogSink& sink) {
  return std::make_unique<EvaclabParser>(setup, sink);
}

}  // namespace evaclab::jvm_log
