#include "harness/engines/gc_log/parser.hpp"
#include "harness/engines/gc_log/phrases.hpp"

namespace evaclab::jvm_log {
namespace {

/// Takes the last group off "Pause Young (Normal) (G1 Evacuation Pause)". Empty if there is none.
Text eat_last_group(Text& name) {
  std::size_t open = name.rfind('(');
  // "(System.gc())"
  if (name.ends_with("())") && open > 0) open = name.rfind('(', open - 1);
  if (open == Text::npos || !name.ends_with(')')) return {};
  const Text group = name.substr(open + 1, name.size() - open - 2);
  name = without_trailing_space(name.substr(0, open));
  return group;
}

class PausingParser final : public Parser {
 public:
  using Parser::Parser;

  bool read(const Line& line, Instant now) override {
    if (!line.cycle) return false;
    Text text = line.text;
    if (const auto timed = timed_text(text)) return read_step(line, *timed, now);
    if (eat(text, "User=")) return read_cpu(*line.cycle, text);
    if (eat(text, "Old regions:")) return read_old_regions(text);
    if (eat(text, "ParOldGen:") || eat(text, "PSOldGen:") || eat(text, "Tenured:") ||
        eat(text, "CMS:")) {
      if (const auto old = heap_change_in(text)) set_old(*old);
    } else if (text.starts_with("- age")) {
      read_cohort(text, next());
    } else if (text.starts_with("Desired survivor size")) {
      if (const auto age = count_in(after(text, "new threshold")); age && *age <= 16) {
        next().tenuring_threshold = Age(*age);
      }
    } else if (eat(text, "###")) {
      if (eat(text, " SUMMARY")) read_liveness(text);
    } else if (text.starts_with("To-space exhausted")) {
      next().failed_copy = true;
    } else if (text.starts_with("Promotion failed")) {
      next().failed_promotion = true;
    } else {
      return text.starts_with("Concurrent ") || text.starts_with("Pause ");
    }
    return true;
  }

  void finish() override {
    conclude_paused();
    conclude_marking();
  }

 private:
  LoggedCycle& next() {
    if (!next_) next_ = std::make_unique_for_overwrite<LoggedCycle>();
    return *next_;
  }

  bool read_step(const Line& line, const TimedText& text, Instant now) {
    if (text.name == "Concurrent Cycle" || text.name == "Concurrent Mark Cycle" ||
        text.name == "Concurrent Undo Cycle") {
      if (marking_) marking_->end = now;
      conclude_marking();
      return true;
    }
    const auto phase = phase_named(text.name);
    if (!phase) return false;
    if (*phase == LoggedPhase::Young || *phase == LoggedPhase::Mixed ||
        *phase == LoggedPhase::Full) {
      read_collection(line, *phase, text, now);
      return true;
    }
    const bool holds_others = *phase == LoggedPhase::Mark &&
                              setup().collector != JvmCollector::Cms &&
                              !has(text.name, "From Roots");
    if (holds_others) return true;
    if (marking_ && marking_->id != *line.cycle) conclude_marking();
    if (!marking_) {
      marking_ = {.id = *line.cycle, .kind = CycleKind::Old};
    }
    conclude_paused();
    add_step(*marking_, line, *phase, text, now);
    if (!text.heap) return true;
    add_reading({now, text.heap->after}, freed_by(*text.heap));
    if (*phase == LoggedPhase::Remark && used_at_mark_start_ && marked_) {
      // G1 counts as live all that is newer than the marking, so only its garbage is of use.
      marking_->live =
          used_at_mark_start_->minus_or_zero(text.heap->before.minus_or_zero(*marked_));
    }
    if (marking_->live) marking_->retained = text.heap->after;
    used_at_mark_start_.reset();
    return true;
  }

  void read_collection(const Line& line, LoggedPhase phase, TimedText text, Instant now) {
    // Serial's young pause may hold a full one, whose line comes first and tells of the same bytes.
    if (paused_ && paused_->kind == CycleKind::Full && *line.cycle < paused_->id) text.heap.reset();
    conclude_paused();
    LoggedCycle& cycle = next();
    paused_ = std::move(next_);
    cycle.id = *line.cycle;
    cycle.kind = phase == LoggedPhase::Young   ? CycleKind::Young
                 : phase == LoggedPhase::Mixed ? CycleKind::Mixed
                                               : CycleKind::Full;
    Text cause = eat_last_group(text.name);
    if (starts(cause, "Evacuation Failure")) {
      cycle.failed_copy = true;
      cause = eat_last_group(text.name);
    }
    if (!cause.empty()) set_trigger(cycle, cause);
    // To these collectors a full eden is a failed allocation, and no harm.
    if (phase != LoggedPhase::Full && cycle.trigger == rule::kFailure)
      cycle.trigger = rule::kEdenFull;
    if (phase != LoggedPhase::Young) cycle.promoted.reset();
    if (setup().collector == JvmCollector::G1) cycle.failed_copy = cycle.failed_copy.has_value();
    if (phase == LoggedPhase::Full || cycle.failed_copy == true) cycle.failure.emplace();
    if (phase != LoggedPhase::Full && cycle.failure)
      cycle.failure->request = FailedRequest::YoungCopy;

    add_step(cycle, line, phase, text, now);
    if (!text.heap) return;
    add_reading({now, text.heap->after}, freed_by(*text.heap));
    (phase == LoggedPhase::Full ? cycle.live : cycle.retained) = text.heap->after;
    if (text.name.ends_with("(Concurrent Start)") || text.name.ends_with("Initial Mark")) {
      used_at_mark_start_ = text.heap->after;
      marked_.reset();
    }
    if (const auto old = cycle.used_after[Generation::Old]) {
      cycle.used_after[Generation::Young] = text.heap->after.minus_or_zero(*old);
    }
  }

  /// "capacity: 320.00 MB  used: 265.00 MB / 82.81 %  live: 110.03 MB / 34.38 %". Up to JDK 19,
  /// "prev-live" comes first, and is of the marking before.
  void read_liveness(Text text) {
    const auto mebibytes = count_in(after(text, has(text, "next-live:") ? "next-live:" : " live:"));
    if (mebibytes && *mebibytes < 1U << 26U) marked_ = 1_MiB * *mebibytes;
  }

  /// "0.02s Sys=0.01s Real=0.01s". G1's concurrent work is in no such line.
  bool read_cpu(CycleId id, Text text) {
    const auto user = time_in(text, std::chrono::seconds(1));
    const auto system = time_in(after(text, "Sys="), std::chrono::seconds(1));
    const bool only_pauses =
        setup().collector == JvmCollector::Parallel || setup().collector == JvmCollector::Serial;
    if (only_pauses && paused_ && paused_->id == id && user && system) {
      paused_->cpu = std::min(*user + *system, kLongestTime);
    }
    return true;
  }

  bool read_old_regions(Text text) {
    const auto before = eat_count(text);
    const auto left = count_in(after(text, "->"));
    if (const auto region = setup().region_size; region && before && left) {
      if (std::max(*before, *left) < 1U << 24U && *region <= 1_GiB) {
        set_old({*region * *before, *region * *left});
      }
    }
    return true;
  }

  void set_old(const HeapChange& old) {
    next().used_after[Generation::Old] = old.after;
    next().promoted = old.after.minus_or_zero(old.before);
  }

  void conclude_paused() {
    if (paused_) conclude(*paused_);
    paused_.reset();
  }

  /// A marking that a full cycle aborts, or that G1 undoes, never gets to its last pause.
  void conclude_marking() {
    if (!marking_) return;
    conclude_paused();
    const bool is_cms = setup().collector == JvmCollector::Cms;
    marking_->abandoned =
        !marking_->phases[is_cms ? LoggedPhase::Remark : LoggedPhase::FinalCleanup];
    conclude(*marking_);
    marking_.reset();
  }

  /// Gathers the detail that comes before a pause's own line.
  std::unique_ptr<LoggedCycle> next_;
  /// Waits for the line with its CPU time.
  std::unique_ptr<LoggedCycle> paused_;
  std::optional<LoggedCycle> marking_;
  std::optional<Bytes> used_at_mark_start_;
  /// Logged within the remark pause, before that pause's own line.
  std::optional<Bytes> marked_;
};

}  // namespace

std::unique_ptr<Parser> pausing_parser(JvmSetup& setup, LogSink& sink) {
  return std::make_unique<PausingParser>(setup, sink);
}

}  // namespace evaclab::jvm_log
