#include <utility>

#include "harness/engines/gc_log/parser.hpp"
#include "harness/engines/gc_log/phrases.hpp"

namespace evaclab::jvm_log {
namespace {

/// A row of ZGC's tables: at mark start, mark end, relocate start and relocate end.
struct ZgcRow {
  explicit ZgcRow(Text text) {
    for (std::optional<Bytes>& cell : cells) {
      eat_spaces(text);
      if (eat(text, "-")) continue;
      cell = eat_size(text);
      text = after(text, ")");
    }
  }

  std::optional<Bytes> at_mark_start() const { return cells[0]; }
  std::optional<Bytes> at_mark_end() const { return cells[1]; }
  std::optional<Bytes> at_relocate_start() const { return cells[2]; }
  std::optional<Bytes> at_end() const { return cells[3]; }

  std::array<std::optional<Bytes>, 4> cells;
};

/// A major collection counts as one old cycle, young part and all. Minor ones run beside it.
class ZgcParser final : public Parser {
 public:
  using Parser::Parser;

  bool read(const Line& line, Instant now) override {
    Text text = line.text;
    if (eat(text, "Allocation Stall (")) return read_stall(text, now);
    if (!line.cycle) return text.starts_with("Relocation Stall (");

    const bool of_old = eat(text, "O: ");
    const bool major = of_old || eat(text, "Y: ") || text.starts_with("Major Collection");
    const bool minor = eat(text, "y: ") || text.starts_with("Minor Collection");
    eat_spaces(text);
    const auto timed = timed_text(text);
    const auto phase = timed ? phase_named(timed->name) : std::nullopt;
    const bool headline =
        text.starts_with("Garbage Collection (") || has(text.substr(0, 18), "or Collection (");
    if (!phase && !headline && !is_row(text)) return false;

    setup().generational = major || minor;
    LoggedCycle& cycle = open(major ? major_ : other_, *line.cycle);
    cycle.kind = major ? CycleKind::Old : minor ? CycleKind::Young : CycleKind::Global;
    if (phase) {
      add_step(cycle, line, *phase, *timed, now);
    } else if (headline) {
      read_headline(text, major ? major_ : other_, now);
    } else {
      read_row(text, of_old, cycle, now);
    }
    return true;
  }

  void finish() override {
    for (std::optional<LoggedCycle>* cycle : {&other_, &major_}) abandon(*cycle);
  }

 private:
  static bool is_row(Text text) {
    constexpr Text kRows[] = {"Used:",
                              "Live:",
                              "Allocated:",
                              "Promoted:",
                              "Compacted:",
                              "Survivor ",
                              "Using tenuring threshold:",
                              "Heap Statistics:"};
    return starts_with_any(text, kRows) || text.ends_with("Generation Statistics:");
  }

  LoggedCycle& open(std::optional<LoggedCycle>& cycle, CycleId id) {
    if (cycle && cycle->id != id) abandon(cycle);
    if (!cycle) cycle = {.id = id};
    return *cycle;
  }

  void abandon(std::optional<LoggedCycle>& cycle) {
    if (cycle && has_begun(*cycle)) {
      cycle->abandoned = true;
      conclude(*cycle);
    }
    cycle.reset();
  }

  /// "main) 5.849ms"
  bool read_stall(Text text, Instant now) {
    const auto timed = timed_text(text);
    if (!timed || !timed->name.ends_with(')')) return false;
    sink().on_failed_allocation(now);
    sink().on_stall(timed->name.substr(0, timed->name.size() - 1), now, timed->length);
    return true;
  }

  /// "Major Collection (Warmup)" at the start, and with "26M(10%)->48M(19%) 0.009s" at the end.
  void read_headline(Text text, std::optional<LoggedCycle>& cycle, Instant now) {
    const auto heap = heap_change_in(text);
    if (!heap) {
      if (text.ends_with("Aborted")) abandon(cycle);
      return;
    }
    const Text cause = after(text.substr(0, text.rfind(") ", text.find("->"))), "(");
    set_trigger(*cycle, cause);
    if (!has_begun(*cycle)) {
      const auto length = time_in(after(text, "%) "), std::chrono::seconds(1));
      cycle->start = now - length.value_or(Duration());
    }
    cycle->end = now;
    cycle->heap = heap;
    // With its tables, a log has the live size itself.
    if (!has_tables_) cycle->retained = heap->after;
    conclude(*cycle);
    cycle.reset();
  }

  void read_row(Text text, bool of_old, LoggedCycle& cycle, Instant now) {
    if (text.ends_with("Statistics:")) {
      in_heap_table_ = text.starts_with("Heap");
    } else if (eat(text, "Used:") && !in_heap_table_) {
      const ZgcRow used(text);
      used_ = used.at_mark_start() && used.at_end()
                  ? std::optional(HeapChange{*used.at_mark_start(), *used.at_end()})
                  : std::nullopt;
      if (setup().generational == true) {
        cycle.used_after[of_old ? Generation::Old : Generation::Young] = used.at_end();
      }
    } else if (eat(text, "Live:")) {
      has_tables_ = true;
      const auto live = ZgcRow(text).at_mark_end();
      if (cycle.kind == CycleKind::Global) cycle.live = live;
      if (cycle.kind == CycleKind::Old && !of_old) young_live_ = live;
      if (of_old && live && young_live_) cycle.live = *live + *young_live_;
    } else if (eat(text, "Allocated:") && !of_old) {
      read_allocated(ZgcRow(text), now);
    } else if (eat(text, "Promoted:")) {
      add_to(cycle.promoted, ZgcRow(text).at_end());
    } else if (eat(text, "Compacted:")) {
      add_to(cycle.evacuated, ZgcRow(text).at_end());
    } else if (eat(text, "Using tenuring threshold:")) {
      if (const auto age = count_in(text); age && *age <= 16) cycle.tenuring_threshold = Age(*age);
    } else if (eat(text, "Survivor ")) {
      const auto age = eat_count(text);
      const auto live = size_in(text);
      if (!age || *age > kOldestAge.count() || !live) return;
      if (!cycle.census) cycle.census.emplace();
      (*cycle.census)[*age].bytes = *live;
      ++survivor_ages_;
    }
  }

  /// The readings are of young alone, where all allocation is.
  void read_allocated(const ZgcRow& row, Instant now) {
    if (used_ && row.at_relocate_start() && row.at_end()) {
      // The last figure includes what relocation left unfilled of a page for each age.
      constexpr Bytes kSmallPage = 2_MiB;
      Bytes unfilled = setup().generational == true ? kSmallPage : Bytes();
      unfilled += kSmallPage * std::exchange(survivor_ages_, 0);
      const Bytes during =
          std::max(row.at_end()->minus_or_zero(unfilled), *row.at_relocate_start());
      add_reading({now, used_->after}, freed_by(*used_) + during.as_double());
    }
    used_.reset();
  }

  static void add_to(std::optional<Bytes>& total, std::optional<Bytes> more) {
    if (more) total = total.value_or(Bytes()) + *more;
  }

  std::optional<LoggedCycle> major_;
  std::optional<LoggedCycle> other_;
  std::uint64_t survivor_ages_ = 0;
  bool has_tables_ = false;
  bool in_heap_table_ = false;
  std::optional<HeapChange> used_;
  std::optional<Bytes> young_live_;
};

}  // namespace

std::unique_ptr<Parser> zgc_parser(JvmSetup& setup, LogSink& sink) {
  return std::make_unique<ZgcParser>(setup, sink);
}

}  // namespace evaclab::jvm_log
