#include <fmt/format.h>

#include <algorithm>

#include "harness/model/run_result.hpp"
#include "harness/reports/logs/log_file.hpp"
#include "harness/reports/logs/logs.hpp"
#include "harness/support/host.hpp"
#include "harness/support/values.hpp"

namespace evaclab {
namespace {

// GCViewer reads lines tagged `gc` and warns of any that it does not know. It skips the others.
constexpr std::string_view kReadTag = "gc";
constexpr std::string_view kDetailTag = "gc,ergo";

constexpr EnumMap<DegenerationPoint, std::string_view> kJdkPoints{
    {"Outside of Cycle", "Roots", "Mark", "Evacuation", "Update Refs"}};
constexpr EnumMap<CycleKind, std::string_view> kJdkGenerations{
    {"Young", "Young", "Old", "Global", "Global"}};

/// "28M->12M(64M)". Sizes must be whole numbers, so small heaps count in KiB.
std::string heap_change(const HeapSnapshot& before, const HeapSnapshot& after) {
  const bool small = after.capacity() < 64_MiB;
  const auto size = [small](Bytes bytes) {
    return fmt::format("{}{}", bytes.count() / (small ? 1_KiB : 1_MiB).count(), small ? 'K' : 'M');
  };
  return fmt::format("{}->{}({})", size(before.young.used + before.old.used),
                     size(after.young.used + after.old.used), size(after.capacity()));
}

class GcLog final : public RunListener {
 public:
  GcLog(const std::string& path, LogContext context) : file_(path), context_(std::move(context)) {}

  void on_start(Instant origin) override {
    latest_ = origin;
    line(origin, kReadTag, "Using Shenandoah");
    line(origin, kDetailTag, context_.command);
    line(origin, kDetailTag, fmt::format("Written by evaclab {}", program_version()));
    if (context_.simulated) line(origin, kDetailTag, "All times are simulated");
    file_.flush();
  }

  void on_window(Instant start) override { line(start, kDetailTag, "Measured window starts"); }
  void on_window_end(Instant end) override { line(end, kDetailTag, "Measured window ends"); }

  void on_trigger(CycleId /*cycle*/, Instant time, const Trigger& trigger) override {
    const std::string generation =
        generational() ? fmt::format("{}, ", kJdkGenerations[trigger.kind]) : "";
    line(time, kReadTag,
         fmt::format("Trigger: {}{}{}{}", generation, trigger.rule,
                     trigger.reason.empty() ? "" : ": ", trigger.reason));
  }

  void on_phase(const PhaseEvent& event) override {
    const PhaseLogLine& phase = traits_of(event.phase).log;
    std::string text(phase.title);
    if (phase.names_generation && generational()) {
      text += fmt::format(" ({})", kJdkGenerations[event.kind]);
    }
    if (event.phase == Phase::Degenerated) {
      text += fmt::format(" ({})", kJdkPoints[event.point.value()]);
    }
    if (phase.shows_heap) text += " " + heap_change(event.before, event.after);
    text += fmt::format(" {:.3f}ms", to_milliseconds(event.end - event.start));
    cycle_line(event.cycle, event.end, phase.tags, text);
  }

  void on_delay(const DelayEvent& event) override {
    if (event.kind != DelayKind::Stall) {
      pacing_[event.kind] += event.end - event.start;
      return;
    }
    line(event.end, kDetailTag,
         fmt::format("Allocation stall of mutator {} from {:.3f}s for {:.3f}ms",
                     fmt::underlying(event.mutator), to_seconds(since_start(event.start)),
                     to_milliseconds(event.end - event.start)));
  }

  void on_cycle(const CycleRecord& record) override {
    if (!record.plan.empty()) detail(record, "Plan: " + record.plan);
    for (const Account account : all_of<Account>()) log_budget(record, account);
    if (const auto& failure = record.failure) {
      detail(record, fmt::format("Failed {} of {} during {}: {}", name_of(failure->request),
                                 format_bytes(failure->size), name_of(failure->point),
                                 name_of(failure->cause)));
    }
    if (pacing_[DelayKind::Sleep] + pacing_[DelayKind::Assist] > Duration::zero()) {
      detail(record, fmt::format("Pacing: mutators slept {:.3f}ms and assisted {:.3f}ms",
                                 to_milliseconds(pacing_[DelayKind::Sleep]),
                                 to_milliseconds(pacing_[DelayKind::Assist])));
      pacing_ = {};
    }
    if (record.tenuring_threshold) {
      cycle_line(record.id, record.end, "gc,age",
                 fmt::format("Tenuring threshold {}, promoted {}",
                             record.tenuring_threshold->count(), format_bytes(record.promoted())));
    }
    log_end(record);
  }

  void on_sample(const Sample& /*sample*/) override { file_.flush(); }

  void on_result(const RunResult& result) override {
    const std::string text = fmt::format("Outcome: {}{}", name_of(result.outcome),
                                         result.message ? ": " + *result.message : "");
    line(latest_, kDetailTag, text);
    file_.flush();
  }

 private:
  bool generational() const { return context_.mode == Mode::Generational; }

  /// Has what `report` needs to count cycles as the run did.
  void log_end(const CycleRecord& record) {
    detail(record, fmt::format("End of {} cycle{}{}{}; evacuated {}B, promoted {}B, allocated so "
                               "far {}B{}; trigger {}",
                               name_of(record.kind), record.degenerated ? ", degenerated" : "",
                               record.abandoned ? ", abandoned" : "",
                               record.limited_by_budget ? ", limited by budget" : "",
                               record.evacuated().count(), record.promoted().count(),
                               record.after.allocated.count(),
                               record.live ? fmt::format(", live {}B", record.live->count()) : "",
                               record.trigger.rule));
  }

  void log_budget(const CycleRecord& record, Account account) {
    const Balance& budget = record.budgets[account];
    if ((budget.copied + budget.wasted).is_zero() && budget.failed_objects == 0) return;
    detail(record, fmt::format("Budget {}: reserved {}, borrowed {}, copied {}, wasted {}, "
                               "{} failed copies",
                               name_of(account), format_bytes(budget.reserved),
                               format_bytes(budget.borrowed), format_bytes(budget.copied),
                               format_bytes(budget.wasted), budget.failed_objects));
  }

  void detail(const CycleRecord& record, std::string_view text) {
    cycle_line(record.id, record.end, kDetailTag, text);
  }

  void cycle_line(CycleId cycle, Instant time, std::string_view tag, std::string_view text) {
    line(time, tag, fmt::format("GC({}) {}", fmt::underlying(cycle), text));
  }

  /// Threads report a little out of order, but readers expect times that never fall.
  void line(Instant time, std::string_view tag, std::string text) {
    latest_ = std::max(latest_, time);
    std::ranges::replace(text, '\n', ' ');
    file_.print("[{:.3f}s][info][{}] {}\n", to_seconds(since_start(latest_)), tag, text);
  }

  LogFile file_;
  LogContext context_;
  Instant latest_;
  /// Since the last cycle ended.
  EnumMap<DelayKind, Duration> pacing_;
};

}  // namespace

std::unique_ptr<RunListener> gc_log(const std::string& path, const LogContext& context) {
  return std::make_unique<GcLog>(path, context);
}

}  // namespace evaclab
